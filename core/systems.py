"""The one place that asks which kind of dice a roll is, for throwing, scoring and odds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from core import limits, odds, plain, tweak, victory
from core.bank import Bank
from core.check import Modifier, Modifiers, Rating, total
from core.dice import Die
from core.games import game_of
from core.notation.fitting import AnyCheck
from core.phrases import tr
from core.plain import PlainResult, PlainRoll
from core.refusal import Refusal
from core.rules import Rules
from core.sheet import Sheet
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
    # The same dice and numbers, without the sheet that they came from.
    veiled: Callable[[R, S], R]
    # What it spends from a bank, and earns for one.
    spent: Callable[[R], Bank] = lambda roll: Bank()
    earned: Callable[[S], Bank] = lambda result: Bank()
    # Whether it is a setback even if it succeeds.
    goes_badly: Callable[[S], bool] = lambda result: False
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


def _within(number: int) -> int:
    return min(max(number, 0), limits.NUMBER)


def _lump(amount: int) -> Modifiers:
    return (Modifier(min(max(amount, -limits.NUMBER), limits.NUMBER)),) if amount else ()


def _veiled_tweak(roll: TweakRoll, _: TweakResult) -> TweakRoll:
    return TweakRoll(
        system="tweak",
        skill=Rating(roll.skill.name, roll.dice),
        base_target=_within(roll.target),
        complications=_lump(roll.target - _within(roll.target)),
        bonuses=_lump(roll.bonus),
        need=roll.need,
        crit_from=roll.crit_from,
        fail_to=roll.fail_to,
        practice=roll.practice,
        label=roll.label,
        weapon=roll.weapon,
    )


def _veiled_victory(roll: VictoryRoll, _: VictoryResult) -> VictoryRoll:
    beyond = roll.goal - _within(roll.goal)
    given_vp = _within(roll.vp_target - beyond)
    return VictoryRoll(
        system="victory",
        method="numbers",
        attribute=Rating("" if roll.skill.name else roll.attribute.name, _within(roll.goal)),
        skill=Rating(roll.skill.name, roll.dice),
        modifiers=_lump(beyond),
        given_vp=given_vp,
        extra_vp=total(_lump(roll.vp_target - beyond - given_vp)),
        cap=None,
        practice=roll.practice,
        label=roll.label,
        weapon=roll.weapon,
    )


def _nameless_plain(roll: PlainRoll) -> PlainRoll:
    formula = tuple(step.value if isinstance(step, Rating) else step for step in roll.formula)
    return replace(roll, label="", formula=formula)


_SYSTEMS: dict[str, DiceSystem[Any, Any]] = {
    "tweak": DiceSystem[TweakRoll, TweakResult](
        first_throw=lambda roll, die, _: tweak.throw(roll, die),
        score=tweak.score,
        outcome=lambda result: result.outcome,
        sides=lambda result: (*(10 for _ in result.pool), 20),
        nameless=lambda roll: replace(
            _nameless_check(roll), complications=_unnamed(roll.complications), bonuses=_unnamed(roll.bonuses)
        ),
        veiled=_veiled_tweak,
        spent=lambda roll: roll.spend,
        earned=lambda result: result.earned,
        goes_badly=lambda result: result.tweak <= tweak.LOW,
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
        veiled=_veiled_victory,
        ones_add_dice=True,
    ),
    "plain": DiceSystem[PlainRoll, PlainResult](
        first_throw=lambda roll, die, _: plain.throw(roll, die),
        score=lambda roll, faces, _: plain.score(roll, faces),
        outcome=lambda result: str(result.total),
        sides=lambda result: (each.term.sides for each in result.terms for _ in each.faces),
        nameless=_nameless_plain,
        veiled=lambda roll, _: replace(_nameless_plain(roll), label=roll.label),
    ),
    "damage": DiceSystem[DamageRoll, DamageResult](
        first_throw=victory.throw_damage,
        score=victory.score_damage,
        outcome=lambda result: str(result.wounds),
        sides=lambda result: (20 for _ in (*result.damage_faces, *result.armour_faces)),
        nameless=lambda roll: roll,
        veiled=lambda roll, result: replace(
            roll,
            weapon=roll.weapon + roll.strength,
            strength=0,
            armour=len(result.armour_faces),
            shield=(result.shielded, result.shielded) if result.shielded else None,
        ),
    ),
}


def system_of(roll: Roll) -> DiceSystem[Any, Any]:
    return _SYSTEMS[roll.system]


def chance_of(roll: Roll, rules: Rules) -> float | None:
    chance = system_of(roll).chance
    return chance(roll, rules) if chance else None


def spent_on(roll: Roll) -> Bank:
    return system_of(roll).spent(roll)


def can_spend(roll: TweakRoll | VictoryRoll) -> bool:
    return game_of(roll.system).has_banks and not roll.practice


def spending(roll: TweakRoll | VictoryRoll, spend: Bank) -> TweakRoll | VictoryRoll:
    return replace(roll, spend=spend) if isinstance(roll, TweakRoll) else roll


def wyrd_due(roll: Roll, sheet: Sheet) -> int:
    """The Wyrd that a roll costs. Refuses it if the sheet has too little left."""
    due = roll.wyrd if isinstance(roll, VictoryRoll) and not roll.practice else 0
    if due and not sheet.wyrd:
        raise Refusal(
            tr("That takes {due} Wyrd, and there is none on the sheet.", due=due), "/sheet set traits:Wyrd 5"
        )
    if sheet.wyrd and due > sheet.wyrd.left:
        raise Refusal(
            tr(
                "That takes {due} Wyrd, and only {left} is left. Nothing was rolled.",
                due=due,
                left=sheet.wyrd.left,
            )
        )
    return due
