"""Plain dice: kept, dropped, rerolled, counted and summed."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeVar

from annotated_types import Interval, Len, MaxLen

from core import limits
from core.bank import Amount
from core.check import Rating
from core.dice import Die, ThrownByHand
from core.limits import Remark
from core.phrases import tr
from core.refusal import Refusal
from core.sheet import Sheet

T = TypeVar("T")
DiceCount = Annotated[int, Interval(ge=1, le=limits.PLAIN_DICE)]
Face = Annotated[int, Interval(ge=1, le=limits.PLAIN_SIDES)]
Operator = Literal["+", "-", "*", "/"]
Step = Operator | Literal["dice", "negate"] | Amount | Rating
"""Of a formula, in postfix order. Each “dice” stands for the next term."""

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True, slots=True)
class Span:
    low: Face
    high: Face

    def __contains__(self, face: int) -> bool:
        return self.low <= face <= self.high


@dataclass(frozen=True, slots=True)
class Term:
    count: DiceCount
    sides: Face
    negative: bool = False
    keep: DiceCount | None = None
    keep_lowest: bool = False
    # How many of the worst go, where `keep` would say how many of the best stay.
    drop: DiceCount | None = None
    explodes: bool = False
    reroll: Span | None = None
    reroll_until_gone: bool = False
    # The term is then the number of dice with these faces.
    counting: Span | None = None
    # Three sides, worth −1, 0 and +1.
    fudge: bool = False
    # Each pair of dice is read as tens and units, as for a d66.
    digits: bool = False

    def worth(self, face: int) -> int:
        return int(face in self.counting) if self.counting else face - 2 * self.fudge

    @property
    def bounds(self) -> tuple[int, int]:
        kept = self.keep or self.count - (self.drop or 0)
        most = kept + (limits.ADDED_DICE if self.explodes and not self.keep else 0)
        low, high = (0, 1) if self.counting else (self.worth(1), self.worth(self.sides))
        if self.digits:
            kept = most = self.count // 2
            low, high = 11 * low, 11 * high
        return (-most * high, -kept * low) if self.negative else (kept * low, most * high)


def dice_of(count: int, sides: int) -> Term:
    """Ordinary dice, except that a d66 is two d6."""
    return Term(2 * count, 6, digits=True) if sides == 66 else Term(count, sides)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlainRoll:
    system: Literal["plain"]
    terms: Annotated[tuple[Term, ...], Len(1, limits.PLAIN_DICE)]
    constant: Amount = 0
    label: Remark = ""
    # Empty when the roll is just the sum of its terms and its constant.
    formula: Annotated[tuple[Step, ...], MaxLen(limits.ROLL_LENGTH)] = ()
    repeats: Annotated[int, Interval(ge=1, le=limits.REPEATS)] = 1

    def fold(
        self,
        terms: Iterator[T],
        number: Callable[[int | Rating], T],
        negate: Callable[[T], T],
        combine: Callable[[Operator, T, T], T],
    ) -> T:
        """Work through the formula, for its total, its bounds or its wording."""
        stack: list[T] = []
        for step in self.formula:
            if not isinstance(step, str):
                stack.append(number(step))
            elif step == "dice":
                stack.append(next(terms))
            elif step == "negate":
                stack.append(negate(stack.pop()))
            else:
                right = stack.pop()
                stack.append(combine(step, stack.pop(), right))
        (result,) = stack
        return result

    def with_values_from(self, sheet: Sheet) -> "PlainRoll":
        def renewed(step: Step) -> Step:
            if not isinstance(step, Rating):
                return step
            if not (trait := sheet.get(step.name)):
                raise Refusal(tr("There is no {name} on the sheet.", name=step.name))
            return replace(step, value=trait.value)

        return replace(self, formula=tuple(map(renewed, self.formula)))


INSPIRATION = PlainRoll(system="plain", terms=(Term(1, 20),), label="Tweak, for inspiration")


@dataclass(frozen=True, slots=True)
class ThrownTerm:
    term: Term
    faces: tuple[int, ...]
    # The places of the faces that were rerolled or not kept.
    dropped: frozenset[int]

    @property
    def total(self) -> int:
        kept = (face for place, face in enumerate(self.faces) if place not in self.dropped)
        worths = (
            (10 * sum(self.faces[::2]), *self.faces[1::2]) if self.term.digits else map(self.term.worth, kept)
        )
        return sum(worths) * (-1 if self.term.negative else 1)


@dataclass(frozen=True, slots=True)
class PlainResult:
    roll: PlainRoll
    # Those of every repeat, in order.
    terms: tuple[ThrownTerm, ...]

    @property
    def repeats(self) -> list[tuple[ThrownTerm, ...]]:
        each = len(self.roll.terms)
        return [self.terms[start : start + each] for start in range(0, len(self.terms), each)]

    @property
    def totals(self) -> list[int]:
        return [_total(self.roll, (term.total for term in terms)) for terms in self.repeats]

    @property
    def total(self) -> int:
        return sum(self.totals)

    @property
    def stopped_adding(self) -> bool:
        return sum(len(each.faces) - each.term.count for each in self.terms) == limits.ADDED_DICE


def check_throwable(roll: PlainRoll) -> None:
    """Refuse dice past a limit before any is thrown, so that no face can bring a refusal."""
    limits.at_most(
        roll.repeats * sum(t.count for t in roll.terms),
        limits.PLAIN_DICE,
        "The limit is {most:,} plain dice a roll.",
    )
    try:
        if roll.formula:
            roll.fold((t.bounds for t in roll.terms), lambda n: (_value(n),) * 2, _negated, _combined)
    except (IndexError, StopIteration, ValueError) as error:
        raise Refusal(tr("That sum's parts do not fit together.")) from error


def throw(roll: PlainRoll, die: Die) -> tuple[int, ...]:
    check_throwable(roll)
    return tuple(face for term in _play(roll, die) for face in term.faces)


def score(roll: PlainRoll, faces: tuple[int, ...]) -> PlainResult:
    return PlainResult(roll, tuple(_play(roll, ThrownByHand(faces))))


def _play(roll: PlainRoll, die: Die) -> Iterator[ThrownTerm]:
    spare = limits.ADDED_DICE
    for term in roll.terms * roll.repeats:
        thrown = _play_term(term, die, spare)
        spare -= len(thrown.faces) - term.count
        yield thrown


def _play_term(term: Term, die: Die, spare: int) -> ThrownTerm:
    """Added and rerolled dice follow the first throw, in the order of the dice that called for them."""
    faces = [die(term.sides) for _ in range(term.count)]
    rerolled: set[int] = set()
    final: set[int] = set()
    for place, face in enumerate(faces):
        if len(faces) == term.count + spare:
            break
        if term.reroll and face in term.reroll and place not in final:
            rerolled.add(place)
            if not term.reroll_until_gone:
                final.add(len(faces))
            faces.append(die(term.sides))
        elif term.explodes and face == term.sides:
            faces.append(die(term.sides))
    standing = (place for place in range(len(faces)) if place not in rerolled)
    best_first = sorted(standing, key=faces.__getitem__, reverse=not term.keep_lowest)
    unkept = best_first[term.keep or len(best_first) - (term.drop or 0) :]
    return ThrownTerm(term, tuple(faces), frozenset(rerolled.union(unkept)))


def _total(roll: PlainRoll, terms: Iterator[int]) -> int:
    if not roll.formula:
        return sum(terms) + roll.constant
    return roll.fold(terms, _value, operator.neg, lambda sign, left, right: _OPERATIONS[sign](left, right))


def _value(number: int | Rating) -> int:
    return number.value if isinstance(number, Rating) else number


def _negated(bounds: tuple[int, int]) -> tuple[int, int]:
    return -bounds[1], -bounds[0]


def _combined(sign: Operator, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    if sign == "/" and right[0] <= 0 <= right[1]:
        raise Refusal(tr("That could divide by zero."))
    corners = [_OPERATIONS[sign](one, other) for one in left for other in right]
    limits.at_most(
        max(map(abs, corners)), limits.PLAIN_TOTAL, "The limit is {most:,} for what plain dice can come to."
    )
    return min(corners), max(corners)
