"""What a roll in either system is made of."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from core import limits
from core.limits import Name, OptionalName, Remark, Score, Signed
from core.sheet import trait_key


@dataclass(frozen=True, slots=True)
class Modifier:
    amount: Signed
    name: OptionalName = ""


Modifiers = Annotated[tuple[Modifier, ...], MaxLen(limits.ROLL_LENGTH)]


def total(modifiers: Modifiers) -> int:
    return sum(modifier.amount for modifier in modifiers)


@dataclass(frozen=True, slots=True)
class Rating:
    """A trait as a roll uses it: with a typed value, or with one from the roller's sheet."""

    name: OptionalName = ""
    value: Score = 0
    from_sheet: bool = False


@dataclass(frozen=True, slots=True)
class Condition:
    name: Name
    penalty: Score = 1
    skills: Annotated[tuple[Name, ...], MaxLen(limits.CONDITION_SKILLS)] = ()

    def __str__(self) -> str:
        return f"{self.name} (penalty {self.penalty} on {', '.join(self.skills) or 'everything'})"

    def touches(self, *traits: str) -> bool:
        touched = {trait_key(skill) for skill in self.skills}
        return not touched or any(trait_key(trait) in touched for trait in traits)


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    skill: Rating = Rating()
    extra_dice: Signed = 0
    conditions: Modifiers = ()
    # What the roller asked to ignore, as typed, and the conditions that this set aside.
    ignoring: tuple[OptionalName, ...] = ()
    waived: tuple[Name, ...] = ()
    practice: bool = False
    label: Remark = ""
