"""A roll of any kind with its faces and the settings that it was read under."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from annotated_types import Interval, MaxLen

from core import limits, plain, tweak, victory
from core.dice import Die, ThrownByHand
from core.limits import Score
from core.notation.fitting import check_pool
from core.plain import PlainResult, PlainRoll
from core.refusal import Refusal
from core.rules import Rules
from core.tweak import TweakResult, TweakRoll
from core.victory import DamageResult, DamageRoll, VictoryResult, VictoryRoll

Roll = TweakRoll | VictoryRoll | PlainRoll | DamageRoll
Result = TweakResult | VictoryResult | PlainResult | DamageResult
Faces = Annotated[tuple[Annotated[int, Interval(ge=1, le=limits.PLAIN_SIDES)], ...], MaxLen(400)]

WAITING = "waiting"
SUCCESSES = frozenset({"critical_success", "success", "awkward_success", "minimal"})
SETBACKS = frozenset({"awkward_success", "lucky_failure", "failure", "critical_failure", "fumble"})
DISASTERS = frozenset({"critical_failure", "fumble"})
CRITICALS = DISASTERS | {"critical_success", "awkward_success", "lucky_failure"}


@dataclass(frozen=True)
class Throw:
    roll: Roll
    faces: Faces
    rules: Rules = Rules()
    # Two or more 1s, and the roller has yet to choose between added dice and a special effect.
    waiting: bool = False
    ones_spent: Score = 0

    @cached_property
    def result(self) -> Result:
        match self.roll:
            case TweakRoll():
                return tweak.score(self.roll, self.faces, self.rules)
            case VictoryRoll():
                return victory.score(self.roll, self.faces, self.rules)
            case PlainRoll():
                return plain.score(self.roll, self.faces)
            case DamageRoll():
                return victory.score_damage(self.roll, self.faces, self.rules)

    @property
    def hits(self) -> victory.Hits:
        """What this throw brings to a contest."""
        result = self.result
        return result.left if isinstance(result, VictoryResult) else victory.Hits()

    @property
    def outcome(self) -> str:
        """The result in one word, or the number that plain and damage dice came to."""
        if self.waiting:
            return WAITING
        match result := self.result:
            case PlainResult():
                return str(result.total)
            case DamageResult():
                return str(result.wounds)
            case _:
                return result.outcome


def throw(roll: Roll, die: Die, rules: Rules, *, offer_effect: bool = False) -> Throw:
    match roll:
        case TweakRoll():
            return Throw(roll, tweak.throw(roll, die), rules)
        case PlainRoll():
            return Throw(roll, plain.throw(roll, die), rules)
        case DamageRoll():
            return Throw(roll, tuple(die(20) for _ in range(roll.dice)), rules)
        case VictoryRoll():
            first = Throw(roll, victory.first_throw(roll, die), rules, waiting=True)
            asks = offer_effect and victory.offers_effect(roll, first.faces, rules)
            return first if asks else finish(first, die)


def finish(first: Throw, die: Die, ones_spent: int = 0) -> Throw:
    """Add a die for each 1 of a first throw that was not spent on a special effect."""
    ones = first.faces.count(1)
    if not 0 <= ones_spent <= ones:
        raise Refusal(f"That throw can spend at most {ones} of its 1s.")
    added = victory.added_dice(ones - ones_spent, die)
    return replace(first, faces=first.faces + added, waiting=False, ones_spent=ones_spent)


def replay(original: Throw, die: Die) -> Throw:
    """The same roll with the same choices, thrown with another die."""
    if isinstance(original.roll, TweakRoll | VictoryRoll):
        check_pool(original.roll)
    if not isinstance(original.roll, VictoryRoll):
        return throw(original.roll, die, original.rules)
    first = Throw(original.roll, victory.first_throw(original.roll, die), original.rules, waiting=True)
    return first if original.waiting else finish(first, die, original.ones_spent)


def check_faces(original: Throw) -> None:
    """Refuse faces, read from a file, that the roll's dice could not have shown."""
    die = ThrownByHand(original.faces)
    if replay(original, die) != original:
        raise Refusal("The faces do not fit the roll.")
