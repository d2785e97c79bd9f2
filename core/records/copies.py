"""The words that players are sent of a note, which stay theirs whatever becomes of the note."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from core import limits
from core.limits import Count, Id, LongText, OptionalTitle, Title
from core.records.illustrations import Illustrations

EVERYONE = 0


@dataclass(frozen=True, slots=True)
class Wording:
    title: OptionalTitle
    text: LongText


@dataclass(frozen=True, slots=True)
class Copy:
    title: Title
    text: LongText = ""
    # The note's version when this was made from it.
    version: Count = 0
    # A study has earned a history that a GM has yet to look over, so there is no text.
    is_awaited: bool = False
    pictures: Illustrations = ()


_Holders = Annotated[tuple[Id, ...], MaxLen(limits.CHARACTERS + limits.NPCS + 1)]
Copies = Annotated[tuple[tuple[Copy, _Holders], ...], MaxLen(limits.WORDINGS)]


def grouped(held: Mapping[int, Copy]) -> Copies:
    """Each different copy once, with those who hold it."""
    holders: dict[Copy, list[int]] = {}
    for holder, copy in held.items():
        holders.setdefault(copy, []).append(holder)
    limits.at_most(len(holders), limits.WORDINGS, "different texts of one note in journals")
    return tuple((copy, tuple(own)) for copy, own in holders.items())
