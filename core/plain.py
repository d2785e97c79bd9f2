"""Plain dice, summed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from core import limits
from core.bank import Amount
from core.dice import Die
from core.limits import Remark

DiceCount = Annotated[int, Interval(ge=1, le=limits.PLAIN_DICE)]


@dataclass(frozen=True, slots=True)
class Term:
    count: DiceCount
    sides: Annotated[int, Interval(ge=1, le=limits.PLAIN_SIDES)]
    negative: bool = False
    keep: DiceCount | None = None
    keep_lowest: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class PlainRoll:
    system: Literal["plain"]
    terms: Annotated[tuple[Term, ...], Len(1, limits.PLAIN_DICE)]
    constant: Amount = 0
    label: Remark = ""


INSPIRATION = PlainRoll(system="plain", terms=(Term(1, 20),), label="Tweak, for inspiration")


@dataclass(frozen=True, slots=True)
class ThrownTerm:
    term: Term
    faces: tuple[int, ...]
    dropped: frozenset[int]

    @property
    def total(self) -> int:
        kept = sum(face for place, face in enumerate(self.faces) if place not in self.dropped)
        return -kept if self.term.negative else kept


@dataclass(frozen=True, slots=True)
class PlainResult:
    roll: PlainRoll
    terms: tuple[ThrownTerm, ...]

    @property
    def total(self) -> int:
        return sum(term.total for term in self.terms) + self.roll.constant


def throw(roll: PlainRoll, die: Die) -> tuple[int, ...]:
    return tuple(die(term.sides) for term in roll.terms for _ in range(term.count))


def score(roll: PlainRoll, faces: tuple[int, ...]) -> PlainResult:
    thrown = []
    for term in roll.terms:
        own, faces = faces[: term.count], faces[term.count :]
        best_first = sorted(range(term.count), key=own.__getitem__, reverse=not term.keep_lowest)
        thrown.append(ThrownTerm(term, own, frozenset(best_first[term.keep or term.count :])))
    return PlainResult(roll, tuple(thrown))
