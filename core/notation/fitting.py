"""Fitting a roll to the character who makes it: their traits and their conditions."""

from dataclasses import replace
from typing import TypeVar

from core import limits, tweak
from core.check import Condition, Modifier, Rating
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import squash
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
    traits = [roll.skill.name]
    if isinstance(roll, VictoryRoll):
        attribute = _attribute(roll, sheet)
        if attribute.from_sheet and not sheet.get(attribute.name):
            skill = f" {roll.skill.name.lower()} {roll.skill.value or 5}" if roll.skill.name else ""
            raise Refusal(
                f"There is no {attribute.name} on the sheet. Type its value, or keep it with /sheet set.",
                f"{attribute.name.lower()} 6{skill}",
            )
        method = "unskilled" if roll.method == "skilled" and not roll.skill.value else roll.method
        roll = replace(roll, attribute=_rated(attribute, sheet), method=method)
        traits.append(attribute.name)
    touching = [condition for condition in conditions if condition.touches(*traits)]
    waived = [c for c in touching if c.name in roll.ignoring or "all" in roll.ignoring]
    roll = replace(
        roll,
        conditions=tuple(Modifier(c.penalty, c.name) for c in touching if c not in waived),
        waived=tuple(condition.name for condition in waived),
    )
    check_pool(roll)
    return roll


def check_pool(roll: TweakRoll | VictoryRoll) -> None:
    if roll.dice < 1:
        raise Refusal("That leaves no dice to roll.")
    limits.at_most(roll.dice, limits.POOL, "dice a pool")
    if isinstance(roll, TweakRoll):
        tweak.check_spending(roll)


def _attribute(roll: VictoryRoll, sheet: Sheet) -> Rating:
    own = sheet.get(roll.skill.name) if roll.paired else None
    name = own.attribute if own and own.attribute else roll.attribute.name
    if roll.attribute.from_sheet and not sheet.get(name):
        # A pairing may cut its attribute short, as any roll may.
        fits = [trait for trait in sheet.traits if own and trait.key.startswith(squash(name))]
        name = fits[0].name if len(fits) == 1 else name
    return replace(roll.attribute, name=name)


def _rated(rating: Rating, sheet: Sheet) -> Rating:
    trait = sheet.get(rating.name) if rating.from_sheet else None
    return replace(rating, name=trait.name, value=trait.value) if trait else rating
