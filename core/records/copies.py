"""The words that players are sent of a note, which stay theirs whatever becomes of the note."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Len, MaxLen

from core import limits
from core.gate import NOTHING, Public, Screened
from core.limits import Count, Id
from core.records.illustrations import Illustrations

EVERYONE = 0


PublicTitle = Annotated[Public, Len(1, limits.TITLE_LENGTH)]
OptionalPublicTitle = Annotated[Public, MaxLen(limits.TITLE_LENGTH)]
PublicRemark = Annotated[Public, MaxLen(limits.REMARK_LENGTH)]
PublicText = Annotated[Public, MaxLen(limits.NOTE_LENGTH)]


@dataclass(frozen=True, slots=True)
class Wording:
    """Words from prep that have passed the gate. Only a check has stakes."""

    title: OptionalPublicTitle
    text: PublicText
    stakes: PublicRemark = NOTHING


@dataclass(frozen=True, slots=True)
class Screening:
    """The same words at the gate. They go on together, or their GM looks them over together."""

    title: Screened = Screened()
    text: Screened = Screened()
    stakes: Screened = Screened()

    @property
    def is_to_check(self) -> bool:
        return self.title.is_to_check or self.text.is_to_check or self.stakes.is_to_check

    @property
    def passed(self) -> Wording:
        return Wording(self.title.passed, self.text.passed, self.stakes.passed)


@dataclass(frozen=True, slots=True)
class Copy:
    title: PublicTitle
    text: PublicText = NOTHING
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
    limits.at_most(
        len(holders), limits.WORDINGS, "The limit is {most:,} different texts of one note in journals."
    )
    return tuple((copy, tuple(own)) for copy, own in holders.items())
