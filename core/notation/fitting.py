"""Fitting a roll to the character who makes it: their traits and their conditions."""

from dataclasses import replace
from typing import TypeVar

from core import limits, tweak
from core.check import Aid, Condition, Modifier, Rating
from core.notation import words
from core.phrases import tr
from core.refusal import Refusal
from core.sheet import Sheet, in_scope
from core.tweak import TweakRoll
from core.victory import VictoryRoll

AnyCheck = TypeVar("AnyCheck", TweakRoll, VictoryRoll)


def missing_traits(roll: TweakRoll | VictoryRoll, sheet: Sheet) -> list[str]:
    """The traits that a roll would take from this sheet, and that it lacks."""
    ratings = [roll.skill]
    if isinstance(roll, VictoryRoll):
        ratings = [_attribute(roll, sheet), *([] if roll.method == "unskilled" else ratings)]
    return [rating.name for rating in ratings if rating.from_sheet and not sheet.get(rating.name)]


def fit(roll: AnyCheck, sheet: Sheet, conditions: tuple[Condition, ...]) -> AnyCheck:
    """Fill in a sheet's values and apply the conditions. A skill that the sheet lacks has no ranks."""
    roll = replace(roll, skill=_rated(roll.skill, sheet))
    if isinstance(roll, VictoryRoll):
        attribute = _attribute(roll, sheet)
        if attribute.from_sheet and not sheet.get(attribute.name):
            skill = f" {roll.skill.name.lower()} {roll.skill.value or 5}" if roll.skill.name else ""
            raise Refusal(
                tr(
                    "There is no {name} on the sheet. Type its value, or keep it with /sheet set.",
                    name=attribute.name,
                ),
                f"{attribute.name.lower()} 6{skill}",
            )
        method = "unskilled" if roll.method == "skilled" and not roll.skill.value else roll.method
        roll = replace(roll, attribute=_rated(attribute, sheet), method=method)
        conditions = (*conditions, *wounds(sheet))
    traits = traits_rolled(roll, sheet)
    touching = [condition for condition in conditions if condition.touches(*traits)]
    waived = [c for c in touching if c.name in roll.ignoring or "all" in roll.ignoring]
    roll = replace(
        roll,
        conditions=tuple(Modifier(c.penalty, c.name) for c in touching if c not in waived),
        waived=tuple(condition.name for condition in waived),
    )
    if sheet.boons or roll.weapon:
        roll = _aided(roll, sheet, traits)
    check_pool(roll)
    return roll


def wounds(sheet: Sheet) -> tuple[Condition, ...]:
    """Lost Vitality, as the condition that it acts as."""
    return (Condition("wounds", penalty),) if (penalty := sheet.wound_penalty) else ()


def traits_rolled(roll: TweakRoll | VictoryRoll, sheet: Sheet) -> list[str]:
    """Every name that a condition or a named modifier may reach this roll by."""
    skill = roll.skill.name
    attribute = roll.attribute.name if isinstance(roll, VictoryRoll) else sheet.tweak_attribute(skill)
    return [*sheet.families(skill), attribute, roll.weapon]


def _aided(roll: AnyCheck, sheet: Sheet, traits: list[str]) -> AnyCheck:
    boons = [
        boon
        for boon in sheet.boons
        if in_scope(boon.skills, boon.sparing, traits)
        and (not boon.circumstance or boon.name in roll.invoking)
    ]
    counts_vp = isinstance(roll, VictoryRoll)
    aids = [Aid(each.name, each.amount, each.dice, each.vp * counts_vp) for each in boons]
    if (weapon := sheet.weapon(roll.weapon)) and weapon.goal:
        aids.append(Aid(weapon.name, weapon.goal))
    ignored: list[str] = [aid.name for aid in aids if aid.name in roll.ignoring]
    return replace(
        roll,
        aids=tuple(aid for aid in aids if aid.name not in roll.ignoring and aid != Aid(aid.name)),
        waived=tuple(dict.fromkeys((*roll.waived, *ignored))),
    )


def check_pool(roll: TweakRoll | VictoryRoll) -> None:
    if roll.dice < 1:
        raise Refusal(tr("That leaves no dice to roll."))
    limits.at_most(roll.dice, limits.POOL, "The limit is {most:,} dice a pool.")
    if isinstance(roll, TweakRoll):
        tweak.check_spending(roll)


def _attribute(roll: VictoryRoll, sheet: Sheet) -> Rating:
    own = sheet.get(roll.skill.name) if roll.paired else None
    name = own.attribute if own and own.attribute else roll.attribute.name
    if roll.attribute.from_sheet and not sheet.get(name):
        # A pairing may cut its attribute short, as any roll may.
        found = words.traits_fitting(name, sheet.traits).only if own and own.paired_with else None
        name = found.name if found else name
    return replace(roll.attribute, name=name)


def _rated(rating: Rating, sheet: Sheet) -> Rating:
    trait = sheet.get(rating.name) if rating.from_sheet else None
    return replace(rating, name=trait.name, value=trait.value) if trait else rating
