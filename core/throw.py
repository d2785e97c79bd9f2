"""A roll of any kind with its faces and the settings that it was read under."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from annotated_types import Interval, MaxLen
from pydantic import Discriminator

from core import limits, victory
from core.bank import Bank
from core.check import Check
from core.dice import Die, ThrownByHand
from core.limits import Score
from core.notation.fitting import check_pool
from core.phrases import tr
from core.refusal import Refusal
from core.rules import Rules
from core.systems import Result as Result
from core.systems import Roll as Roll
from core.systems import system_of
from core.tweak import TweakRoll
from core.victory import VictoryResult, VictoryRoll

Faces = Annotated[tuple[Annotated[int, Interval(ge=1, le=limits.PLAIN_SIDES)], ...], MaxLen(400)]

WAITING = "waiting"
SUCCESSES = frozenset({"critical_success", "success", "awkward_success", "minimal"})
SETBACKS = frozenset({"awkward_success", "lucky_failure", "failure", "critical_failure", "fumble"})
DISASTERS = frozenset({"critical_failure", "fumble"})
CRITICALS = DISASTERS | {"critical_success", "awkward_success", "lucky_failure"}


@dataclass(frozen=True)
class Throw:
    roll: Annotated[Roll, Discriminator("system")]
    faces: Faces
    rules: Rules = Rules()
    # Two or more 1s, and the roller has yet to choose between added dice and a special effect.
    waiting: bool = False
    ones_spent: Score = 0

    @cached_property
    def result(self) -> Result:
        result: Result = system_of(self.roll).score(self.roll, self.faces, self.rules)
        return result

    @property
    def hits(self) -> victory.Hits:
        """What this throw brings to a contest."""
        result = self.result
        return result.left if isinstance(result, VictoryResult) else victory.Hits()

    @property
    def outcome(self) -> str:
        """The result in one word, or the number that plain and damage dice came to."""
        return WAITING if self.waiting else system_of(self.roll).outcome(self.result)

    @property
    def earned(self) -> Bank:
        return system_of(self.roll).earned(self.result)

    @property
    def is_setback(self) -> bool:
        """A failure, a fumble, or any roll with a low tweak."""
        return self.outcome in SETBACKS or system_of(self.roll).goes_badly(self.result)

    @property
    def veiled(self) -> "Throw":
        """The same throw, with none of the sheet behind its numbers."""
        return replace(self, roll=system_of(self.roll).veiled(self.roll, self.result))

    @property
    def is_practice(self) -> bool:
        return isinstance(self.roll, Check) and self.roll.practice


def throw(roll: Roll, die: Die, rules: Rules, *, offer_effect: bool = False) -> Throw:
    first = _first(roll, die, rules)
    asks = offer_effect and isinstance(roll, VictoryRoll) and victory.offers_effect(roll, first.faces, rules)
    return finish(first, die) if first.waiting and not asks else first


def _first(roll: Roll, die: Die, rules: Rules) -> Throw:
    system = system_of(roll)
    return Throw(roll, system.first_throw(roll, die, rules), rules, waiting=system.ones_add_dice)


def finish(first: Throw, die: Die, ones_spent: int = 0) -> Throw:
    """Add a die for each 1 of a first throw that was not spent on a special effect."""
    ones = first.faces.count(1)
    if not 0 <= ones_spent <= ones:
        raise Refusal(tr("That throw can spend at most {ones} of its 1s.", ones=ones))
    added = victory.added_dice(ones - ones_spent, die)
    return replace(first, faces=first.faces + added, waiting=False, ones_spent=ones_spent)


def replay(original: Throw, die: Die) -> Throw:
    """The same roll with the same choices, thrown with another die."""
    if isinstance(original.roll, TweakRoll | VictoryRoll):
        check_pool(original.roll)
    first = _first(original.roll, die, original.rules)
    return finish(first, die, original.ones_spent) if first.waiting and not original.waiting else first


def check_faces(original: Throw) -> None:
    """Refuse faces, read from a file, that the roll's dice could not have shown."""
    die = ThrownByHand(original.faces)
    if replay(original, die) != original:
        raise Refusal(tr("The faces do not fit the roll."))
