"""Answering a called check: what a player may change about it, and what another's help adds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.check import Aid, Check, Modifier, Modifiers, Rating
from core.notation.fitting import traits_rolled
from core.sheet import Boon, Sheet, in_scope, trait_key, usual_attribute
from core.systems import Roll
from core.throw import SUCCESSES, Throw
from core.tweak import TweakRoll
from core.victory import VictoryRoll

AnyCheck = TweakRoll | VictoryRoll

HELP = "help"


def with_modifier(check: AnyCheck, amount: int) -> AnyCheck:
    own = (Modifier(amount),) if amount else ()
    if isinstance(check, TweakRoll):
        return replace(check, bonuses=check.bonuses + own)
    return replace(check, modifiers=check.modifiers + own)


def with_skill(check: AnyCheck, name: str, sheet: Sheet) -> AnyCheck:
    """In victory, another skill goes with its own attribute if it has one, and else with the one called."""
    skill = Rating(name, from_sheet=True)
    if isinstance(check, TweakRoll):
        return replace(check, skill=skill)
    own = sheet.get(name)
    paired = own.attribute if own else usual_attribute(name)
    attribute = Rating(paired, from_sheet=True) if paired else check.attribute
    return replace(
        check, method="skilled", skill=skill, attribute=attribute, paired=bool(paired), given_vp=None
    )


def as_typed(check: AnyCheck, typed: AnyCheck) -> AnyCheck:
    """A check with all that a player typed beyond it. The target and the GM's modifiers stay as called."""
    check = replace(
        check,
        skill=typed.skill,
        extra_dice=check.extra_dice + (0 if typed.extra_dice == check.extra_dice else typed.extra_dice),
        invoking=tuple(dict.fromkeys(check.invoking + typed.invoking)),
        ignoring=tuple(dict.fromkeys(check.ignoring + typed.ignoring)),
        label=typed.label or check.label,
        weapon=typed.weapon or check.weapon,
    )
    if isinstance(check, TweakRoll) and isinstance(typed, TweakRoll):
        return replace(
            check,
            bonuses=check.bonuses + beyond(typed.bonuses, check.bonuses),
            complications=check.complications + beyond(typed.complications, check.complications),
            spend=typed.spend,
        )
    if isinstance(check, VictoryRoll) and isinstance(typed, VictoryRoll):
        check = check if typed.paired else replace(check, attribute=typed.attribute, paired=False)
        return replace(
            check,
            modifiers=check.modifiers + beyond(typed.modifiers, check.modifiers),
            extra_vp=typed.extra_vp or check.extra_vp,
            cap=None if None in (check.cap, typed.cap) else max(check.cap or 0, typed.cap or 0),
            wyrd=typed.wyrd,
        )
    return check


def tested(roll: AnyCheck) -> str:
    """The name of a roll's skill or, if it has none, of its attribute."""
    return roll.skill.name or (roll.attribute.name if isinstance(roll, VictoryRoll) else "")


def beyond(own: Iterable[Modifier], called: Modifiers) -> Modifiers:
    """The modifiers that are not the GM's, typed again with or without their names."""
    unmatched, further = list(called), []
    for each in own:
        again = (
            o for o in unmatched if o.amount == each.amount and each.name.lower() in ("", o.name.lower())
        )
        if repeated := next(again, None):
            unmatched.remove(repeated)
        else:
            further.append(each)
    return tuple(further)


def circumstances(roll: AnyCheck, sheet: Sheet) -> list[Boon]:
    """The named modifiers that would touch a roll if it named them, one of each name."""
    traits = traits_rolled(roll, sheet)
    touching = (
        each for each in sheet.boons if each.circumstance and in_scope(each.skills, each.sparing, traits)
    )
    return list({each.name: each for each in touching}.values())


def help_from(throw: Throw) -> Aid:
    """In victory each of a helper's VPs adds 1 to the goal. In tweak their success adds a die."""
    if isinstance(throw.roll, TweakRoll):
        return Aid(HELP, dice=int(throw.outcome in SUCCESSES))
    return Aid(HELP, amount=throw.hits.vp)


def helped(roll: AnyCheck, throw: Throw) -> AnyCheck:
    aid = help_from(throw)
    return replace(roll, aids=(*roll.aids, aid)) if aid.amount or aid.dice else roll


def help_in(roll: Roll) -> Aid | None:
    return next((each for each in roll.aids if each.name == HELP), None) if isinstance(roll, Check) else None


@dataclass(frozen=True, slots=True)
class Changes:
    """How an answer differs from the check that was called."""

    # What was rolled, if it is not what was called.
    traits: tuple[Rating, ...]
    modifiers: Modifiers
    complications: Modifiers
    dice: int
    vp: int
    invoking: tuple[str, ...]
    ignoring: tuple[str, ...]


def changes(check: AnyCheck, roll: AnyCheck) -> Changes:
    traits: tuple[Rating, ...] = (roll.skill,)
    is_other = _differs(check.skill, roll.skill)
    modifiers: Modifiers = ()
    complications: Modifiers = ()
    vp = 0
    if isinstance(check, TweakRoll) and isinstance(roll, TweakRoll):
        modifiers = roll.bonuses[len(check.bonuses) :]
        complications = roll.complications[len(check.complications) :]
    elif isinstance(check, VictoryRoll) and isinstance(roll, VictoryRoll):
        modifiers, vp = roll.modifiers[len(check.modifiers) :], roll.extra_vp - check.extra_vp
        is_other |= not roll.paired and _differs(check.attribute, roll.attribute)
        traits = (roll.attribute, roll.skill)
    return Changes(
        traits if is_other else (),
        modifiers,
        complications,
        roll.extra_dice - check.extra_dice,
        vp,
        tuple(each for each in roll.invoking if each not in check.invoking),
        tuple(each for each in roll.ignoring if each not in check.ignoring),
    )


def _differs(called: Rating, rolled: Rating) -> bool:
    """A forgotten player's roll has no names, and so says nothing."""
    is_same = trait_key(called.name) == trait_key(rolled.name) and called.from_sheet == rolled.from_sheet
    return bool(rolled.name) and not is_same
