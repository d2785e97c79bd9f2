"""Fights in victory: what an attack strikes with, what stands in its way, and who goes first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from core import limits, notation, vocabulary
from core.check import Condition, Modifier, Side
from core.phrases import tr
from core.reading.quantities import same_thing
from core.sheet import SavedRoll, Sheet, Weapon, name_parts, trait_key, usual_attribute
from core.text import squash
from core.victory import DamageRoll, VictoryRoll

Range = Literal["short", "long", "extreme"]
Health = Literal["unhurt", "hurt", "badly hurt", "barely standing", "down"]

RANGE_PENALTY: dict[Range, int] = {"short": 0, "long": 2, "extreme": 4}
ACTIONS_PENALTY = {1: 0, 2: 4, 3: 6}
SEVERAL_ACTIONS = "extra actions"
"""The name of the penalty for declaring two or three."""

BARE_HANDS = "-"
"""What a fighter has in hand who chose to punch. No weapon can have it as its name."""

DEFAULT_DEFENCE = "Dodge"
STANDING_DEFENCE = "Defence"
"""The saved roll that a character defends with unasked."""

_BARE_HANDS_DICE = 2
_STRENGTH_ADDS_AT = (6, 9, 12)


def is_attack(roll: VictoryRoll) -> bool:
    """Whether a roll can be an attack.

    Typed numbers, and skills that the game does not know, may be; Charm and Dodge are not.
    """
    skill = squash(name_parts(roll.skill.name)[0])
    peaceful = skill == "dodge" or (bool(usual_attribute(skill)) and skill not in vocabulary.COMBAT)
    is_an_attribute = roll.method in ("pure", "numbers") and roll.attribute.name and not roll.skill.name
    return bool(roll.weapon) or not (peaceful or is_an_attribute)


def in_hand(sheet: Sheet, chosen: str = "") -> Weapon | None:
    return None if chosen == BARE_HANDS else sheet.weapon(chosen) or next(iter(sheet.weapons), None)


def attack_skill(sheet: Sheet, weapon: Weapon | None) -> str:
    """The skill that a sheet attacks with. With no weapon on the sheet, the best of its ways to fight."""
    if weapon or sheet.weapons:
        return weapon.skill if weapon else "Fight"
    return max(("Fight", "Melee", "Shoot"), key=lambda skill: _value(sheet, skill))


def armed(roll: VictoryRoll, reader: notation.Reader, weapon: Weapon | None) -> VictoryRoll:
    """A roll with its weapon.

    A bare skill attacks with the weapon in hand, if it is that weapon's, or with one of its own name.
    """
    if not weapon or trait_key(weapon.skill) != trait_key(roll.skill.name):
        weapon = next((each for each in reader.sheet.weapons if same_thing(each.name, roll.skill.name)), None)
    if roll.weapon or not weapon or trait_key(weapon.skill) != trait_key(roll.skill.name):
        return roll
    return notation.fit(replace(roll, weapon=weapon.name), reader.sheet, reader.conditions)


def with_edges(roll: VictoryRoll, conditions: Iterable[Condition], side: Side) -> VictoryRoll:
    """A roll with the edges that count only on its side of an attack."""
    edges = (each for each in conditions if each.side == side and each.name not in roll.ignoring)
    return replace(
        roll, conditions=(*roll.conditions, *(Modifier(each.penalty, each.name) for each in edges))
    )


def weapon_warnings(sheet: Sheet) -> Iterator[str]:
    """What would keep a sheet's weapons from being used as their writer meant."""
    for weapon in sheet.weapons:
        if not _value(sheet, weapon.skill):
            yield (
                tr(
                    "{name} would be unskilled, since the sheet has no {skill}. "
                    "Add that skill, or name another: {name} {dice}d (fight).",
                    name=weapon.name,
                    skill=weapon.skill,
                    dice=weapon.dice or 3,
                )
            )
    skills = filter(None, (sheet.get(weapon.skill) for weapon in sheet.weapons))
    for attribute in dict.fromkeys(skill.attribute or "Dexterity" for skill in skills):
        if not sheet.get(attribute):
            yield tr("An attack takes {attribute}, which is not on the sheet.", attribute=attribute)


def strike(roll: VictoryRoll, sheet: Sheet) -> DamageRoll | None:
    """The attacker's part of the damage, before VPs. None when the weapon is not known."""
    skill, weapon = trait_key(roll.skill.name), sheet.weapon(roll.weapon)
    dice = weapon.dice if weapon else _BARE_HANDS_DICE if skill == "fight" else None
    if dice is None:
        return None
    strength = (
        sum(_value(sheet, "Strength") >= at for at in _STRENGTH_ADDS_AT) if skill in ("melee", "fight") else 0
    )
    return DamageRoll(
        system="damage", weapon=dice, strength=strength, vp=0, armour=0, extra=roll.extra_damage
    )


def against(damage: DamageRoll, defender: Sheet, vp: int = 0) -> DamageRoll:
    shield = defender.shield
    return replace(
        damage,
        vp=vp,
        armour=defender.armour.dice if defender.armour else 0,
        shield=(shield.least, shield.most) if shield and shield.hits else None,
        armour_waits=True,
    )


def is_down(sheet: Sheet) -> bool:
    return health(sheet) == "down"


def health(sheet: Sheet) -> Health | None:
    """How hurt somebody is, in words that give no number away. None when wounds are not kept."""
    if not (track := sheet.vitality):
        return None
    if not track.lost:
        return "unhurt"
    if 2 * track.left > track.value:
        return "hurt"
    return "badly hurt" if 4 * track.left > track.value else "barely standing" if track.left else "down"


def initiative(sheet: Sheet) -> tuple[int, int]:
    """A sheet's place in a fight's order. Higher goes first."""
    return _value(sheet, attack_skill(sheet, in_hand(sheet))) - sheet.wound_penalty, _value(sheet, "Wits")


def standing_defence(sheet: Sheet) -> str:
    return next((each.text for each in sheet.rolls if squash(each.name) in ("defence", "defense")), "")


def usual_defence(sheet: Sheet) -> str:
    return standing_defence(sheet) or DEFAULT_DEFENCE


def with_standing_defence(sheet: Sheet, text: str) -> Sheet:
    """Set a sheet's automatic defence. With no text, the character is asked each time."""
    others = tuple(each for each in sheet.rolls if squash(each.name) not in ("defence", "defense"))
    limits.at_most(len(others) + bool(text), limits.SAVED_ROLLS, "The limit is {most:,} saved rolls a sheet.")
    return replace(sheet, rolls=others + (SavedRoll(STANDING_DEFENCE, text),) * bool(text))


def _value(sheet: Sheet, name: str) -> int:
    return trait.value if (trait := sheet.get(name)) else 0
