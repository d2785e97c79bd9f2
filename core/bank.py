"""Bonus dice and points."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from core.limits import LARGEST_COUNT, Id
from core.phrases import tr_count

Amount = Annotated[int, Interval(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]


@dataclass(frozen=True, slots=True)
class Bank:
    dice: Amount = 0
    points: Amount = 0

    def __add__(self, other: "Bank") -> "Bank":
        return Bank(self.dice + other.dice, self.points + other.points)

    def __neg__(self) -> "Bank":
        return Bank(-self.dice, -self.points)

    def __sub__(self, other: "Bank") -> "Bank":
        return self + -other

    def __bool__(self) -> bool:
        return bool(self.dice or self.points)

    def __str__(self) -> str:
        dice = tr_count("{count:,} die", "{count:,} dice", self.dice)
        return dice + " · " + tr_count("{count:,} point", "{count:,} points", self.points)

    @property
    def gains(self) -> "Bank":
        return Bank(max(self.dice, 0), max(self.points, 0))

    @property
    def losses(self) -> "Bank":
        return (-self).gains

    def covers(self, cost: "Bank") -> bool:
        return self.dice >= cost.dice and self.points >= cost.points

    def up_to(self, most: "Bank") -> "Bank":
        return Bank(min(self.dice, most.dice), min(self.points, most.points))


@dataclass(frozen=True, slots=True)
class Change:
    """One movement in one character's bank. A bank is the sum of its changes."""

    character_id: Id
    amount: Bank


def withdraw(wanted: Bank, banks: Mapping[int, Bank]) -> tuple[Change, ...]:
    """Take as much of `wanted` as there is, emptying the banks in order."""
    changes = []
    for character_id, bank in banks.items():
        if taken := wanted.up_to(bank):
            changes.append(Change(character_id, -taken))
            wanted -= taken
    return tuple(changes)
