"""A character's traits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.limits import Name, OptionalName, Score
from core.text import squash

TraitKind = Literal["attribute", "skill"]

ATTRIBUTES = (
    *("Strength", "Dexterity", "Endurance", "Wits", "Perception", "Tech"),
    *("Extrovert", "Introvert", "Passion", "Calm", "Faith", "Ego"),
    *("Human", "Alien", "Psi", "Urge", "Theurgy", "Hubris"),
)
PAIRINGS = {
    "charm": "Extrovert",
    "impress": "Passion",
    "observe": "Perception",
    "vigor": "Strength",
    **dict.fromkeys(("dodge", "fight", "melee", "shoot", "sneak"), "Dexterity"),
}
_ATTRIBUTE_BY_ABBREVIATION = {
    name[:length].lower(): name for name in ATTRIBUTES for length in range(3, len(name) + 1)
}


def known_attribute(name: str) -> str | None:
    """The known attribute that a name spells out or abbreviates to three letters or more."""
    return _ATTRIBUTE_BY_ABBREVIATION.get(squash(name))


@lru_cache(maxsize=4096)
def trait_key(name: str) -> str:
    """What makes two spellings one trait: `dex` and `Dexterity` share a key."""
    return squash(known_attribute(name) or name)


@dataclass(frozen=True, slots=True)
class Trait:
    name: Name
    value: Score
    heading: TraitKind | None = None
    paired_with: OptionalName = ""

    @property
    def key(self) -> str:
        return trait_key(self.name)

    @property
    def kind(self) -> TraitKind | None:
        """What the sheet or the game says this is; None when neither says."""
        if self.heading:
            return self.heading
        if self.paired_with or self.key in PAIRINGS:
            return "skill"
        return "attribute" if known_attribute(self.name) else None

    @property
    def attribute(self) -> str:
        """The attribute that this skill rolls with unless another is named."""
        return self.paired_with or PAIRINGS.get(self.key, "")


@dataclass(frozen=True, slots=True)
class Sheet:
    traits: Annotated[tuple[Trait, ...], MaxLen(limits.TRAITS)] = ()

    def __bool__(self) -> bool:
        return bool(self.traits)

    def get(self, name: str) -> Trait | None:
        key = trait_key(name)
        return next((trait for trait in self.traits if trait.key == key), None)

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
        limits.at_most(len(merged), limits.TRAITS, "traits a sheet")
        return Sheet(tuple(merged.values()))

    def without(self, names: Iterable[str]) -> "Sheet":
        keys = {trait_key(name) for name in names}
        return Sheet(tuple(trait for trait in self.traits if trait.key not in keys))
