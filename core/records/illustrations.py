"""Pictures, which are only ever addresses. The bot neither fetches nor stores one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import MaxLen, Predicate

from core import gate, limits
from core.limits import Remark

_HTTPS = re.compile(
    r"https://(?P<host>(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+)(?::\d{1,5})?(?P<path>[/?#][!-;=?-~]*)?", re.I
)


def problem_with(address: str) -> str:
    """Why an address cannot be a picture's. Empty if it can."""
    if len(address) > limits.ADDRESS_LENGTH:
        return f"an address of more than {limits.ADDRESS_LENGTH} characters"
    if not (found := _HTTPS.fullmatch(address)):
        return "not a sound https address" if re.match("(?i)https?:", address) else "a file on your computer"
    is_discords = found["host"].lower().endswith((".discordapp.com", ".discordapp.net"))
    return "a Discord attachment, which expires" if is_discords and "attachments/" in address else ""


@dataclass(frozen=True, slots=True)
class Illustration:
    address: Annotated[str, Predicate(lambda address: not problem_with(address))]
    # What it shows, for those who cannot see it.
    alt: Remark


def for_players(pictures: Iterable[Illustration]) -> tuple[Illustration, ...]:
    """Pictures without any remark in their descriptions, which no form offers for trimming."""
    return tuple(replace(each, alt=gate.bare_prose(each.alt) or "A picture") for each in pictures)


Illustrations = Annotated[tuple[Illustration, ...], MaxLen(limits.PICTURES)]
