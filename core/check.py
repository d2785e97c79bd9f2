"""What a roll in either system is made of."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.limits import Name, OptionalName, Remark, Score, Signed
from core.sheet import Skills, in_scope


@dataclass(frozen=True, slots=True)
class Modifier:
    amount: Signed
    name: OptionalName = ""


Modifiers = Annotated[tuple[Modifier, ...], MaxLen(limits.ROLL_LENGTH)]


def total(modifiers: Modifiers) -> int:
    return sum(modifier.amount for modifier in modifiers) if modifiers else 0


@dataclass(frozen=True, slots=True)
class Rating:
    """A trait as a roll uses it: with a typed value, or with one from the roller's sheet."""

    name: OptionalName = ""
    value: Score = 0
    from_sheet: bool = False


Side = Literal["attack", "defence"]


@dataclass(frozen=True, slots=True)
class Condition:
    name: Name
    # A negative penalty is an edge, which helps by as much.
    penalty: Signed = 1
    skills: Skills = ()
    sparing: Skills = ()
    # It counts only on that side of an attack.
    side: Side | None = None
    # It ends by itself: with the fight, or with the first roll that it helps.
    lasts: Literal["fight", "roll"] | None = None

    def __str__(self) -> str:
        but = f" but {', '.join(self.sparing)}" if self.sparing else ""
        if self.is_edge and not (self.skills or self.sparing):
            return self.label
        effect = f"helps by {-self.penalty}" if self.is_edge else f"penalty {self.penalty}"
        return f"{self.name} ({effect} on {', '.join(self.skills) or 'everything'}{but})"

    @property
    def is_edge(self) -> bool:
        return self.penalty < 0

    @property
    def label(self) -> str:
        """Its name, and for an edge how it helps."""
        if not self.is_edge:
            return self.name
        if self.lasts == "roll":
            return f"{self.name} (helps the next {self.side or 'roll'} by {-self.penalty})"
        helped = f" {self.side}s" if self.side else ""
        return f"{self.name} (helps{helped} by {-self.penalty})"

    def touches(self, *traits: str) -> bool:
        return not self.side and in_scope(self.skills, self.sparing, traits)


@dataclass(frozen=True, slots=True)
class Aid:
    """What a blessing, curse or piece of gear did for one roll."""

    name: OptionalName
    amount: Signed = 0
    dice: Signed = 0
    vp: Signed = 0


_UNAIDED = Aid("")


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
    weapon: OptionalName = ""
    saved_as: OptionalName = ""
    # The sheet's named modifiers: those that the roll asked for, and those that then applied.
    invoking: tuple[OptionalName, ...] = ()
    aids: Annotated[tuple[Aid, ...], MaxLen(limits.BOONS + 1)] = ()

    @property
    def aid(self) -> Aid:
        """All the aids together."""
        if not self.aids:
            return _UNAIDED
        return Aid(
            "", *map(sum, zip(*((each.amount, each.dice, each.vp) for each in self.aids), strict=True))
        )
