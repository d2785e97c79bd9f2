"""What an ability needs of its system, and the attack or the condition that it comes to."""

from dataclasses import replace
from typing import Literal

from core import combat, notation, vocabulary
from core.check import Check, Condition
from core.games import Game
from core.phrases import tr
from core.refusal import Refusal
from core.sheet import Effect, SavedRoll, Sheet, Weapon
from core.systems import Roll
from core.text import squash
from core.victory import VictoryRoll

Knack = Literal["helps", "hinders", "cures", "heals", "harms", "rolls"]


def check(ability: SavedRoll, roll: Roll, game: Game) -> None:
    """Refuse an ability that cannot be used as it is written. `roll` is its own, as read."""
    if not isinstance(roll, Check) or roll.practice:
        raise Refusal(tr("An ability is a roll of the party's system. Other dice can go under “Rolls:”."))
    check_effect(ability.effect, game)
    needs_contests = ability.against or (ability.effect and ability.effect.needs_tracks)
    if needs_contests and not (game.has_contests and isinstance(roll, VictoryRoll)):
        raise Refusal(
            tr("Only a victory roll can heal, harm or be resisted. Others can give or cure a condition.")
        )
    resistance = notation.parse(ability.against, notation.Reader("victory")) if ability.against else None
    if resistance and not (isinstance(resistance, VictoryRoll) and not resistance.wyrd):
        raise Refusal(
            tr("Only its target's roll goes after “against”. Put its own cost and modifiers before that.")
        )


def check_effect(effect: Effect | None, game: Game) -> None:
    if effect and effect.needs_tracks and not game.has_tracks:
        raise Refusal(tr("A tweak table keeps no Vitality to heal or harm. It can give or cure a condition."))

    if effect and condition_of(effect).side and not game.has_contests:
        raise Refusal(tr("A tweak table has no defences. Name some skills, or “combat”."))


def is_an_attack(ability: SavedRoll, roll: Roll, sheet: Sheet) -> bool:
    """One with no effect is an attack if it is made with a weapon or a way of fighting, as a manoeuvre is."""
    if ability.effect:
        return ability.effect.kind == "harm"
    if ability.against or not isinstance(roll, VictoryRoll):
        return False
    fights = roll.weapon or roll.extra_damage or "Combat" in sheet.families(roll.skill.name)
    return bool(fights) and combat.is_attack(roll)


def armed(roll: VictoryRoll, reader: notation.Reader, in_hand: Weapon | None) -> tuple[VictoryRoll, Sheet]:
    """A roll with its weapon, and a sheet that has that weapon. An ability that harms is its own."""
    ability = reader.sheet.ability(roll.saved_as)
    if ability and ability.effect and ability.effect.kind == "harm":
        weapon = Weapon(ability.name, ability.effect.amount, roll.skill.name or ability.name)
        return replace(roll, weapon=weapon.name), replace(reader.sheet, weapons=(weapon,))
    return combat.armed(roll, reader, in_hand), reader.sheet


def condition_of(effect: Effect) -> Condition:
    if squash("".join(effect.skills)) in vocabulary.DEFENCES:
        return Condition(effect.name, -effect.amount, side="defence")
    return Condition(effect.name, -effect.amount, effect.skills, effect.sparing)


def begun(name: str, roll: str, knack: Knack) -> SavedRoll:
    """A new ability, with a modest effect of the kind that was picked."""
    effects: dict[Knack, Effect | None] = {
        "helps": Effect("give", 1, name=name, rounds=2),
        "hinders": Effect("give", -1, name=name, rounds=2),
        "cures": Effect("cure"),
        "heals": Effect("heal", 1, adds_vp=True),
        "harms": Effect("harm", 3),
        "rolls": None,
    }
    return SavedRoll(name, roll, True, effect=effects[knack])
