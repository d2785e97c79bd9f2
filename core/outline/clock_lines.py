"""Reading a clock from its line or heading."""

import re
from typing import Any

from core import limits
from core.phrases import tr
from core.refusal import Refusal

# `Dawn 6`, `Dawn: 2/6`, `Dawn (2 of 6 steps)`
_A_CLOCK = re.compile(
    r"(?P<title>.*?[^ ,:(\[–—-])[ ,:(\[–—-]+(?:(?P<begins>\d{1,3})(?: ?/ ?| of ))?(?P<steps>\d{1,3})"
    r"(?: ?(?:steps?|segments?|ticks?))?[)\]]?\.?"
)
# In `Dawn 4, Riders 6` or `Alarm (4) until 2`, the steps may be the earlier number.
_EARLIER_STEPS = re.compile(r"\d[,;)\]]|\d/\d|\d [-–—] ")


def clock_fields(text: str) -> dict[str, Any]:
    found = _A_CLOCK.fullmatch(text) if len(text) <= limits.REMARK_LENGTH else None
    if found and len(found["title"]) <= limits.TITLE_LENGTH and not _EARLIER_STEPS.search(found["title"]):
        begins, steps = int(found["begins"] or 0), int(found["steps"])
        if begins <= steps and 1 <= steps <= limits.CLOCK_STEPS:
            return {"title": found["title"], "begins": begins, "steps": steps}
    raise Refusal(
        tr(
            "A clock needs one short name and then its steps, from 1 to {clock_steps}.",
            clock_steps=limits.CLOCK_STEPS,
        )
    )
