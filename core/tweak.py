"""The tweak system: a pool of d10s rolled high, and one d20."""

from dataclasses import dataclass
from typing import Literal

from core import limits
from core.bank import Bank
from core.check import Check, Modifiers, total
from core.dice import Die
from core.limits import Score
from core.phrases import tr
from core.refusal import Refusal
from core.rules import Face, Rules

Outcome = Literal[
    "critical_success", "success", "awkward_success", "lucky_failure", "failure", "critical_failure"
]
Hint = Literal["important_loss", "hurt", "gear_damaged", "setback", "poor_luck", "good_luck"]
# A tweak that is not critical is high from here up, and low from here down.
HIGH, LOW = 16, 5


@dataclass(frozen=True, slots=True, kw_only=True)
class TweakRoll(Check):
    system: Literal["tweak"]
    base_target: Score
    complications: Modifiers = ()
    bonuses: Modifiers = ()
    need: Score = 1
    spend: Bank = Bank()
    crit_from: Face = 20
    fail_to: Face = 1

    @property
    def dice(self) -> int:
        return max(self.skill.value, 1) + self.extra_dice + self.aid.dice + self.spend.dice

    @property
    def bonus(self) -> int:
        return total(self.bonuses) + self.aid.amount + self.spend.points

    @property
    def target(self) -> int:
        return self.base_target + total(self.complications) + total(self.conditions)

    @property
    def face_needed(self) -> int:
        return max(self.target - self.bonus, 1)

    @property
    def can_succeed(self) -> bool:
        return self.face_needed <= 10 and self.need <= self.dice


@dataclass(frozen=True, slots=True)
class TweakResult:
    roll: TweakRoll
    pool: tuple[int, ...]
    tweak: int
    successes: int
    outcome: Outcome
    hint: Hint | None
    earned: Bank


def check_spending(roll: TweakRoll) -> None:
    limits.at_most(roll.dice, limits.POOL, "The limit is {most:,} dice a pool.")
    limits.at_most(roll.spend.points, limits.NUMBER, "The limit is {most:,} points a roll.")
    if roll.spend and not roll.can_succeed:
        lacking = Bank(roll.need - roll.dice, roll.face_needed - 10).gains
        raise Refusal(
            tr(
                "Even with that spent, the roll cannot succeed. It would take {lacking} more.",
                lacking=lacking,
            )
        )


def throw(roll: TweakRoll, die: Die) -> tuple[int, ...]:
    """The pool's faces, then the tweak."""
    return (*(die(10) for _ in range(roll.dice)), die(20))


def score(roll: TweakRoll, faces: tuple[int, ...], rules: Rules) -> TweakResult:
    pool, tweak, needed = faces[:-1], faces[-1], roll.face_needed
    successes = sum(face >= needed for face in pool)
    succeeded = successes >= roll.need
    result = outcome(roll, succeeded, tweak)
    hint = _hint(result, pool) if rules.hints == "on" else None
    return TweakResult(roll, pool, tweak, successes, result, hint, earnings(roll, succeeded, tweak, rules))


def outcome(roll: TweakRoll, succeeded: bool, tweak: int) -> Outcome:
    if tweak >= roll.crit_from:
        return "critical_success" if succeeded else "lucky_failure"
    if tweak <= roll.fail_to:
        return "awkward_success" if succeeded else "critical_failure"
    return "success" if succeeded else "failure"


def point_threshold(roll: TweakRoll, rules: Rules) -> int:
    """A tweak above this earns a point."""
    return 2 * (roll.target if rules.point_threshold == "target" else roll.face_needed)


def earnings(roll: TweakRoll, succeeded: bool, tweak: int, rules: Rules) -> Bank:
    if roll.practice:
        return Bank()
    point = tweak > point_threshold(roll, rules) and (succeeded or rules.point_on_failure == "on")
    if outcome(roll, succeeded, tweak) == "critical_success":
        return Bank(1, 2 if point and rules.rewards_stack == "on" else 1)
    return Bank(0, int(point))


def _hint(result: Outcome, pool: tuple[int, ...]) -> Hint | None:
    if result == "lucky_failure":
        return "poor_luck" if max(pool) <= 3 else "good_luck"
    if result != "awkward_success":
        return None
    costs: dict[int, Hint] = {1: "important_loss", 2: "hurt", 3: "gear_damaged", 4: "gear_damaged"}
    return costs.get(min(pool), "setback")
