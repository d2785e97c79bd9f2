"""What experience buys, and what a new character may have."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from core import limits, notation
from core.games import Game
from core.phrases import tr
from core.refusal import Refusal
from core.rules import Rules
from core.sheet import PAIRINGS, TRACKS, Sheet, Trait, trait_key
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_TWEAK_RANKS, _TWEAK_HIGHEST = 15, 4
_ATTRIBUTE_POINTS, _SKILL_POINTS, _VICTORY_HIGHEST = 20, 30, 8
# Body and Mind at 3, and three opposed pairs at 3 and 1. The nine natural skills are at 3 too.
_FREE_ATTRIBUTES, _FREE_SKILLS = 30, 27


@dataclass(frozen=True, slots=True)
class Raise:
    """One more rank in a trait."""

    trait: Trait
    cost: int
    # The roll that the trait is most used for, as it is and as it would be.
    rolls: tuple[TweakRoll | VictoryRoll, TweakRoll | VictoryRoll] | None = None


def raised(sheet: Sheet, trait: Trait, game: Game) -> Sheet:
    """The sheet with one more rank of a trait. A Vitality that the sheet gives rises with Endurance."""
    follows = sheet.get("Vitality") if game.has_tracks and trait.key == "endurance" else None
    risen = filter(None, (trait, follows))
    return sheet.with_traits(replace(each, value=min(each.value + 1, limits.NUMBER)) for each in risen)


def is_free(trait: Trait, game: Game) -> bool:
    """Whether a trait with no ranks is a natural skill, which every character has for nothing."""
    return game.has_attributes and not trait.value and trait.key in PAIRINGS


def cost_of(trait: Trait, game: Game, rules: Rules) -> int:
    """What one more rank costs.

    Refuses a trait that experience cannot raise. A new skill has a value of 0.
    """
    if game.has_tracks and trait.key == "vitality":
        raise Refusal(tr("Vitality is not bought. It rises with Endurance."))
    if game.has_attributes and trait.key in ("urge", "hubris"):
        raise Refusal(tr("Experience never buys Urge or Hubris."))
    if trait.value >= limits.HIGHEST_RANK_BOUGHT:
        raise Refusal(
            tr(
                "Experience raises nothing past {highest_rank_bought}.",
                highest_rank_bought=limits.HIGHEST_RANK_BOUGHT,
            )
        )
    is_an_attribute = game.has_attributes and trait.kind == "attribute"
    return max(trait.value, 1) * (rules.attribute_cost if is_an_attribute else rules.skill_cost)


def affordable(sheet: Sheet, experience: int, game: Game, rules: Rules) -> Iterator[Raise]:
    """What some experience can buy. The best skills come first, and attributes last."""
    for trait in sorted(sheet.traits, key=lambda each: (each.kind == "attribute", -each.value)):
        with suppress(Refusal):
            if (cost := cost_of(trait, game, rules)) <= experience and not is_free(trait, game):
                yield Raise(trait, cost)


def with_its_rolls(step: Raise, sheet: Sheet, game: Game, rules: Rules) -> Raise:
    """An attribute is shown with the best skill that goes with it. Wounds are left out."""
    trait = step.trait
    if game.has_tracks and trait.key in TRACKS:
        return step
    paired = (each for each in sheet.traits if game.has_attributes and trait_key(each.attribute) == trait.key)
    rolled = max(paired, key=lambda each: each.value, default=trait)
    with suppress(Refusal):
        before, after = (
            notation.read_for_odds(rolled.name, None, reader, reader)[0]
            for own in (sheet, raised(sheet, trait, game))
            for reader in [notation.Reader(game.name, rules, own.unhurt())]
        )
        return replace(step, rolls=(before, after))
    return step


def budget(game: Game) -> str:
    if not game.has_attributes:
        return tr(
            "A new character has {tweak_ranks} ranks in all, and none above {tweak_highest}.",
            tweak_ranks=_TWEAK_RANKS,
            tweak_highest=_TWEAK_HIGHEST,
        )
    return tr(
        "Beyond their starting values, a new character has {attribute_points} points in attributes and "
        "{skill_points} in skills, and nothing above {victory_highest}.",
        attribute_points=_ATTRIBUTE_POINTS,
        skill_points=_SKILL_POINTS,
        victory_highest=_VICTORY_HIGHEST,
    )


def points_over(sheet: Sheet, game: Game) -> tuple[int, ...]:
    """How far a sheet is past each part of the budget. Under it, these are negative."""
    traits = [each for each in sheet.traits if not (game.has_tracks and each.key in TRACKS)]
    highest, in_all = max((each.value for each in traits), default=0), sum(each.value for each in traits)
    if not game.has_attributes:
        return in_all - _TWEAK_RANKS, highest - _TWEAK_HIGHEST
    attributes = sum(each.value for each in traits if each.kind == "attribute")
    return (
        attributes - _FREE_ATTRIBUTES - _ATTRIBUTE_POINTS,
        in_all - attributes - _FREE_SKILLS - _SKILL_POINTS,
        highest - _VICTORY_HIGHEST,
    )
