"""The one place that asks which kind of dice a roll is, for throwing, scoring and odds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from core import odds, plain, tweak, victory
from core.check import Modifier, Modifiers, Rating
from core.dice import Die
from core.notation.fitting import AnyCheck
from core.plain import PlainResult, PlainRoll
from core.rules import Rules
from core.tweak import TweakResult, TweakRoll
from core.victory import DamageResult, DamageRoll, VictoryResult, VictoryRoll

Roll = TweakRoll | VictoryRoll | PlainRoll | DamageRoll
Result = TweakResult | VictoryResult | PlainResult | DamageResult
R = TypeVar("R", bound=Roll)
S = TypeVar("S", bound=Result)


@dataclass(frozen=True, kw_only=True)
class DiceSystem(Generic[R, S]):
    first_throw: Callable[[R, Die, Rules], tuple[int, ...]]
    score: Callable[[R, tuple[int, ...], Rules], S]
    # One word, or the number that the dice came to.
    outcome: Callable[[S], str]
    # The die behind each face.
    sides: Callable[[S], Iterable[int]]
    # Without anything that a person typed or named.
    nameless: Callable[[R], R]
    # None for dice that neither succeed nor fail.
    chance: Callable[[R, Rules], float] | None = None
    ones_add_dice: bool = False


def _unnamed(modifiers: Modifiers) -> Modifiers:
    return tuple(Modifier(modifier.amount) for modifier in modifiers)


def _nameless_check(roll: AnyCheck) -> AnyCheck:
    return replace(
        roll,
        skill=replace(roll.skill, name=""),
        conditions=_unnamed(roll.conditions),
        aids=tuple(replace(aid, name="") for aid in roll.aids),
        ignoring=(),
        waived=(),
        invoking=(),
        label="",
        weapon="",
        saved_as="",
    )


_SYSTEMS: dict[str, DiceSystem[Any, Any]] = {
    "tweak": DiceSystem[TweakRoll, TweakResult](
        first_throw=lambda roll, die, _: tweak.throw(roll, die),
        score=tweak.score,
        outcome=lambda result: result.outcome,
        sides=lambda result: (*(10 for _ in result.pool), 20),
        nameless=lambda roll: replace(
            _nameless_check(roll), complications=_unnamed(roll.complications), bonuses=_unnamed(roll.bonuses)
        ),
        chance=odds.chance_of_success,
    ),
    "victory": DiceSystem[VictoryRoll, VictoryResult](
        first_throw=lambda roll, die, _: victory.first_throw(roll, die),
        score=victory.score,
        outcome=lambda result: result.outcome,
        sides=lambda result: (20 for _ in result.faces),
        nameless=lambda roll: replace(
            _nameless_check(roll),
            attribute=replace(roll.attribute, name=""),
            modifiers=_unnamed(roll.modifiers),
        ),
        chance=odds.chance_of_success,
        ones_add_dice=True,
    ),
    "plain": DiceSystem[PlainRoll, PlainResult](
        first_throw=lambda roll, die, _: plain.throw(roll, die),
        score=lambda roll, faces, _: plain.score(roll, faces),
        outcome=lambda result: str(result.total),
        sides=lambda result: (each.term.sides for each in result.terms for _ in each.faces),
        nameless=lambda roll: replace(
            roll,
            label="",
            formula=tuple(step.value if isinstance(step, Rating) else step for step in roll.formula),
        ),
    ),
    "damage": DiceSystem[DamageRoll, DamageResult](
        first_throw=victory.throw_damage,
        score=victory.score_damage,
        outcome=lambda result: str(result.wounds),
        sides=lambda result: (20 for _ in (*result.damage_faces, *result.armour_faces)),
        nameless=lambda roll: roll,
    ),
}


def system_of(roll: Roll) -> DiceSystem[Any, Any]:
    return _SYSTEMS[roll.system]


def chance_of(roll: Roll, rules: Rules) -> float | None:
    chance = system_of(roll).chance
    return chance(roll, rules) if chance else None
