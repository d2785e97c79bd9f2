"""The preview that a suggestion shows after a roll. Discord sends it along once anything more is typed."""

import re

from core.phrases import Phrase
from core.text import one_line, squash

ARROW = "→"
# Every preview has an ending that can be recognised: a chance, or one of these.
PLAIN_DICE = Phrase("plain dice")
REFUSED = "✗"

_POOL = r"\d+d10(?:[+−]\d+)? vs -?\d+(?: need \d+)?|\d+d20 gn -?\d+ vp -?\d+"
_PREVIEW = re.compile(
    rf" ?{ARROW} ?(?:(?:{_POOL}) · (?:[^·]+ · )?[<>]?\d+%|[^{ARROW}]*? · {PLAIN_DICE.english}|.*?{REFUSED})"
)


def without_preview(text: str) -> str:
    """A roll without its preview, and with whatever was typed after that."""
    text = one_line(text).replace(f" · {PLAIN_DICE}", f" · {PLAIN_DICE.english}")
    if not (found := _PREVIEW.search(text)):
        before, _, after = text.partition(ARROW)
        # An arrow alone, or the roll said again, adds nothing.
        return before.strip() if squash(after) in ("", squash(before)) else text
    roll, more = text[: found.start()], text[found.end() :]
    more = f" {more}" if more[:1].isalnum() else more
    clauses, mark, label = roll.partition(" #" if " #" in roll else "#")
    if more and mark and not clauses.isdecimal():
        further, _, more_label = more.partition("#")
        return one_line(f"{clauses}{further} # {label} {more_label}")
    return without_preview(roll + more)
