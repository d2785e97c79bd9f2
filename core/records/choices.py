"""A roll that somebody is preparing: what they have chosen, and what that comes to."""

from dataclasses import dataclass
from typing import Literal, Self

from core import marks
from core.bank import Bank
from core.rules import Rules
from core.sheet import Boon
from core.tweak import TweakRoll
from core.victory import VictoryRoll

Purpose = Literal["f", "c", "b"]
"""A free roll, the answer to a called check, or stepping in before a blow. It rides on a control's id."""

NO_SKILL = "-"
"""What a list of skills sends for a roll with none. No trait can have it as its name."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A roll being prepared: its skill, target, modifier and spend."""

    purpose: Purpose
    # The check or the blow.
    subject_id: int
    character_id: int
    # A skill or a saved roll. Without one, a check is rolled with its own.
    name: str = ""
    # 0 is the usual one.
    target: int = 0
    modifier: int = 0
    spend: Bank = Bank()
    # For a check: a bit for each of the blessings that it offers, which is set if the roll names it.
    blessings: int = 0

    @classmethod
    def on_a_control(
        cls,
        purpose: Purpose,
        subject_id: int,
        character_id: int,
        name: str,
        number: int,
        modifier: int,
        spend: Bank,
    ) -> Self:
        """The choice that a control's arguments stand for.

        A control has one `number`, which is a check's blessings and any other roll's target.
        """
        target, blessings = (0, number) if purpose == "c" else (number, 0)
        return cls(purpose, subject_id, character_id, name, target, modifier, spend, blessings)

    @property
    def text(self) -> str:
        """A free roll, as it would be typed."""
        modifier = f"{self.modifier:+}" if self.modifier else ""
        target = f"vs {self.target}" if self.target else ""
        spend = f"spend {self.spend.dice}d {self.spend.points}p" if self.spend else ""
        return " ".join(filter(None, [self.name, modifier, target, spend]))


@dataclass(frozen=True, slots=True)
class Prepared:
    choice: Choice
    character_name: str
    # Exactly what would be thrown, with the character's conditions and the spend.
    roll: TweakRoll | VictoryRoll
    rules: Rules
    # The most that could be spent on it.
    bank: Bank
    # The other skills that could be chosen, each as a label and a name.
    skills: tuple[tuple[str, str], ...] = ()
    # Their last roll, where nothing else stops a second press from rolling again.
    after_roll: int = 0
    # It is no longer the roll that they saw.
    has_changed: bool = False
    # For a check: the blessings that it could name, and whether the sheet lacks its skill.
    circumstances: tuple[Boon, ...] = ()
    lacks_ranks: bool = False

    @property
    def mark(self) -> str:
        """A checksum of the roll.

        Rides on the Roll button, which throws only if the roll still has the same mark.
        """
        return _short(marks.of((self.roll, self.after_roll)))

    def has_mark(self, mark: str) -> bool:
        return mark in (self.mark, _short(marks.as_released((self.roll, self.after_roll))))


def _short(mark: int) -> str:
    return f"{mark % 2**24:x}"
