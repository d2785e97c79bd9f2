"""A character's sheet: traits, tracks, equipment, named modifiers, saved rolls and notes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from annotated_types import Len, MaxLen

from core import limits, vocabulary
from core.limits import Name, OptionalName, Remark, Score, Signed
from core.reading.names import words_of
from core.text import squash

TraitKind = Literal["attribute", "skill"]
BoonKind = Literal["blessing", "curse", "gear"]
Skills = Annotated[tuple[Name, ...], MaxLen(limits.CONDITION_SKILLS)]

ATTRIBUTES = tuple(name for group in vocabulary.GROUPS.values() for name in group)
PAIRINGS = {squash(skill): attribute for skill, attribute in vocabulary.NATURAL_SKILLS.items()}
TRACKS = ("vitality", "wyrd")
_ALL_PAIRINGS = PAIRINGS | {squash(skill): paired for skill, paired in vocabulary.LEARNED_SKILLS.items()}
_ATTRIBUTE_BY_ABBREVIATION = {
    name[:length].lower(): name for name in ATTRIBUTES for length in range(3, len(name) + 1)
}
_STARTING = (*vocabulary.GROUPS["Body"], *vocabulary.GROUPS["Mind"], *vocabulary.NATURAL_SKILLS)
_STARTING_VALUE = 3
_VITAL_LEVELS = 5
_SPECIALITY = re.compile(r"(.*\S)\s*[(\[](.+)[)\]]")


def known_attribute(name: str) -> str | None:
    """The known attribute that a name spells out or abbreviates to three letters or more."""
    return _ATTRIBUTE_BY_ABBREVIATION.get(squash(name))


@lru_cache(maxsize=4096)
def trait_key(name: str) -> str:
    """What makes two spellings one trait: `dex` and `Dexterity` share a key."""
    return squash(known_attribute(name) or name)


@lru_cache(maxsize=4096)
def name_parts(name: str) -> tuple[str, str]:
    """Split a skill from its speciality.

    `Lore (Heraldry)` is the skill Lore and the speciality Heraldry, and so is `Lore Heraldry`.
    """
    first, _, rest = name.partition(" ")
    return (
        (first, rest)
        if rest[:1].isalpha() and "(" not in rest and squash(first) in vocabulary.SPECIALISED
        else bracketed_parts(name)
    )


def bracketed_parts(name: str) -> tuple[str, str]:
    found = _SPECIALITY.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


def usual_attribute(name: str) -> str:
    """The game's pairing for a skill. A speciality's wins over its skill's."""
    return _ALL_PAIRINGS.get(squash(name)) or _ALL_PAIRINGS.get(squash(name_parts(name)[0]), "")


def in_the_game(name: str) -> bool:
    return bool(known_attribute(name) or usual_attribute(name)) or squash(name) in TRACKS


def in_scope(skills: Iterable[str], sparing: Iterable[str], traits: Iterable[str]) -> bool:
    """Whether a roll of these traits is among the skills, where none named means all."""
    rolled, touched = set(map(trait_key, traits)), set(map(trait_key, skills))
    return (not touched or bool(touched & rolled)) and rolled.isdisjoint(map(trait_key, sparing))


PORTRAIT = "Portrait: "


@dataclass(frozen=True, slots=True)
class Trait:
    name: Name
    value: Score
    heading: TraitKind | None = None
    paired_with: OptionalName = ""
    # Vitality and Wyrd are tracks as well as traits: the value is the most, and this much of it is gone.
    lost: Score = 0

    @property
    def key(self) -> str:
        return trait_key(self.name)

    @property
    def aliases(self) -> tuple[str, ...]:
        skill, speciality = name_parts(self.name)
        return (speciality, skill) if speciality else (self.key,)

    @property
    def stated_kind(self) -> TraitKind | None:
        """The kind of trait that it is stated to be.

        Leaves out learned skills and weapons, whose names a table may have given to attributes.
        """
        if self.heading:
            return self.heading
        if self.paired_with or self.key in PAIRINGS:
            return "skill"
        return "attribute" if known_attribute(self.name) else None

    @property
    def kind(self) -> TraitKind | None:
        """What the sheet or the game says this is; None when neither says."""
        return self.stated_kind or ("skill" if _sounds_like_a_skill(self.name) else None)

    @property
    def attribute(self) -> str:
        """The attribute that this skill rolls with unless another is named."""
        if self.heading == "attribute":
            return self.paired_with or PAIRINGS.get(self.key, "")
        return self.paired_with or usual_attribute(self.name)

    @property
    def left(self) -> int:
        return max(self.value - self.lost, 0)


def wound_penalty(vitality: Trait) -> int:
    return 2 * max(_VITAL_LEVELS - vitality.left, 0) if vitality.lost else 0


@lru_cache(maxsize=4096)
def _sounds_like_a_skill(name: str) -> bool:
    return bool(usual_attribute(name)) or not vocabulary.WEAPONS.isdisjoint(words_of(name))


@dataclass(frozen=True, slots=True)
class Weapon:
    name: Name
    # None when the sheet does not give its damage.
    dice: Score | None
    skill: Name
    goal: Signed = 0


@dataclass(frozen=True, slots=True)
class Armour:
    name: OptionalName
    dice: Score


@dataclass(frozen=True, slots=True)
class Shield:
    name: OptionalName
    least: Score
    most: Score
    hits: Score
    # Its hits when it is full, if some are gone.
    full: Score | None = None

    @property
    def charge(self) -> int:
        return self.hits if self.full is None else self.full

    @property
    def hits_shown(self) -> str:
        return f"{self.hits}/{self.charge}" if self.hits < self.charge else str(self.hits)


@dataclass(frozen=True, slots=True)
class Boon:
    """A named modifier. One name may have several, each on skills of its own."""

    kind: BoonKind
    name: Name
    amount: Signed = 0
    dice: Signed = 0
    vp: Signed = 0
    skills: Skills = ()
    sparing: Skills = ()
    # With one, it applies only to a roll that names it.
    circumstance: Remark = ""


@dataclass(frozen=True, slots=True)
class Effect:
    """What an ability or an item does to its target."""

    kind: Literal["heal", "harm", "give", "cure"]
    # The Vitality that it heals, the dice that it harms with, or how much its condition helps.
    amount: Signed = 0
    # It heals one more for each VP.
    adds_vp: bool = False
    # The condition that it gives. With no rounds, that lasts until it is cleared.
    name: OptionalName = ""
    skills: Skills = ()
    sparing: Skills = ()
    rounds: Score = 0

    @property
    def hinders(self) -> bool:
        return self.kind == "give" and self.amount <= 0

    @property
    def needs_tracks(self) -> bool:
        return self.kind in ("heal", "harm")

    def healing(self, vp: int) -> int:
        return self.amount + (vp if self.adds_vp else 0)


@dataclass(frozen=True, slots=True)
class SavedRoll:
    """A roll under a name. An ability is one that can have an effect, and an item's has no text."""

    name: Name
    text: Remark
    is_ability: bool = False
    # The roll that its target resists with.
    against: Remark = ""
    effect: Effect | None = None

    @property
    def needs_a_target(self) -> bool:
        return bool(self.effect or self.against)


SheetNote = Annotated[str, Len(1, limits.SHEET_NOTES_LENGTH)]


@dataclass(frozen=True)
class Sheet:
    traits: Annotated[tuple[Trait, ...], MaxLen(limits.TRAITS)] = ()
    # The first is in hand.
    weapons: Annotated[tuple[Weapon, ...], MaxLen(limits.WEAPONS)] = ()
    armour: Armour | None = None
    shield: Shield | None = None
    boons: Annotated[tuple[Boon, ...], MaxLen(limits.BOONS)] = ()
    rolls: Annotated[tuple[SavedRoll, ...], MaxLen(limits.SAVED_ROLLS)] = ()
    notes: Annotated[tuple[SheetNote, ...], MaxLen(limits.SHEET_NOTES)] = ()
    # The Vitality lost, where the sheet gives none and it follows Endurance.
    wounds: Score = 0

    def __bool__(self) -> bool:
        return bool(self.traits or self.weapons)

    def get(self, name: str) -> Trait | None:
        return self._by_key.get(trait_key(name))

    @cached_property
    def _by_key(self) -> dict[str, Trait]:
        return {trait.key: trait for trait in reversed(self.traits)}

    def with_traits(self, traits: Iterable[Trait]) -> "Sheet":
        """Set some traits and keep the rest. A new value keeps its old heading and pairing."""
        merged = {trait.key: trait for trait in self.traits}
        for trait in traits:
            old = merged.get(trait.key, trait)
            merged[trait.key] = replace(
                trait,
                name=max(trait.name, old.name, key=len),
                heading=trait.heading or old.heading,
                paired_with=trait.paired_with or old.paired_with,
            )
        limits.at_most(len(merged), limits.TRAITS, "The limit is {most:,} traits a sheet.")
        return replace(self, traits=tuple(merged.values()))

    def without(self, names: Iterable[str]) -> "Sheet":
        keys = {trait_key(name) for name in names}
        return replace(self, traits=tuple(trait for trait in self.traits if trait.key not in keys))

    @property
    def vitality(self) -> Trait | None:
        if given := self.get("Vitality"):
            return given
        if not (endurance := self.get("Endurance")):
            return None
        most = min(endurance.value + _VITAL_LEVELS, limits.NUMBER)
        return Trait("Vitality", most, lost=min(self.wounds, most))

    @property
    def wyrd(self) -> Trait | None:
        return self.get("Wyrd")

    @property
    def portrait(self) -> str:
        """The address that its last `Portrait:` note gives."""
        addresses = (
            note.removeprefix(PORTRAIT) for note in reversed(self.notes) if note.startswith(PORTRAIT)
        )
        return next(addresses, "")

    @property
    def wound_penalty(self) -> int:
        return wound_penalty(track) if (track := self.vitality) else 0

    @property
    def missing_starting_values(self) -> tuple[Trait, ...]:
        """What a new victory character has, and this sheet lacks."""
        return tuple(Trait(name, _STARTING_VALUE) for name in _STARTING if self._lacks(name))

    def _lacks(self, name: str) -> bool:
        """A skill with no ranks is as good as none."""
        return not (trait := self.get(name)) or (trait.key in PAIRINGS and not trait.value)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    @property
    def abilities(self) -> list[SavedRoll]:
        return [each for each in self.rolls if each.is_ability]

    def ability(self, name: str) -> SavedRoll | None:
        return next((each for each in self.abilities if each.name == name), None) if name else None

    def fights_with(self, skill: str) -> bool:
        """Whether one of the weapons is used with this skill."""
        return any(trait_key(weapon.skill) == trait_key(skill) for weapon in self.weapons)

    def families(self, skill: str) -> list[str]:
        """The names that a condition or a named modifier may reach a skill by."""
        general = name_parts(skill)[0]
        fights = squash(general) in vocabulary.COMBAT or self.fights_with(skill)
        return [skill, general, *(["Combat"] if fights and not self.get("Combat") else [])]

    def tweak_attribute(self, skill: str) -> str:
        """What `dex` reaches a tweak skill by. A Perception that is itself a skill stands for no others."""
        own = self.get(skill)
        usual = usual_attribute(skill)
        return own.paired_with if own and own.paired_with else "" if usual and self.get(usual) else usual

    def using(self, item: "Sheet") -> "Sheet":
        """The sheet with its items equipped.

        An item's weapon is in hand, and what it has takes the place of the sheet's own of that name.
        """
        own = {squash(each.name) for part in (item.weapons, item.boons) for each in part}
        return replace(
            self,
            weapons=(*item.weapons, *(each for each in self.weapons if squash(each.name) not in own)),
            armour=item.armour or self.armour,
            shield=item.shield or self.shield,
            boons=(*(each for each in self.boons if squash(each.name) not in own), *item.boons),
        )

    def unhurt(self) -> "Sheet":
        """The sheet with its tracks full. A tweak party has no tracks."""
        return replace(self, traits=tuple(replace(trait, lost=0) for trait in self.traits), wounds=0)
