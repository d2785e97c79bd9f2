"""Bags: one list of items, and the containers that set its capacity."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen, Predicate

from core import limits, markers, tracks
from core.limits import DiscordId, Id, Name, OptionalName, Timestamp, Title
from core.phrases import Phrase, in_digits
from core.reading import names
from core.reading.quantities import beginnings, is_money, same_thing
from core.refusal import Refusal
from core.sheet import Effect, Sheet
from core.text import fold, matches

ContainerKind = Literal["pack", "pouch", "leg pockets", "chest pockets"]
Order = Literal["name", "added", "type"]
Units = Annotated[float, Interval(ge=0, le=limits.UNITS)]
Quantity = Annotated[int, Interval(ge=1, le=limits.QUANTITY)]

MOST_WORN: dict[ContainerKind, int] = {"pack": 1, "pouch": 4, "leg pockets": 1, "chest pockets": 1}
STARTER_UNITS: dict[ContainerKind, int] = {"pack": 12, "pouch": 4, "leg pockets": 2, "chest pockets": 2}
STASH = 0
"""The holder of the party's own items. No character has this id."""
STASH_NAME = "The stash"


@dataclass(frozen=True, slots=True)
class Container:
    kind: ContainerKind
    name: Name
    units: Units
    enchanted: bool = False


Containers = Annotated[tuple[Container, ...], MaxLen(sum(MOST_WORN.values()))]


@dataclass(frozen=True, slots=True)
class Things:
    name: Title
    quantity: Quantity = 1

    def __str__(self) -> str:
        name = markers.item(self.name)
        return name if self.quantity == 1 else f"{name} ×{in_digits(self.quantity)}"


def _is_an_items(stats: Sheet) -> bool:
    is_gear = not (stats.traits or stats.rolls[1:] or stats.notes or stats.weapons[1:])
    is_gear &= all(each.effect and each.effect.kind != "harm" and not each.text for each in stats.rolls)
    return is_gear and len(stats.boons) <= limits.ITEM_MODIFIERS


Stats = Annotated[Sheet, Predicate(_is_an_items)]


@dataclass(frozen=True, slots=True)
class Description:
    """All of a stack that its holder can change."""

    name: Title
    units: Units
    type: OptionalName = ""
    stats: Stats = Sheet()
    in_use: bool = False

    @property
    def uncounted(self) -> "Description":
        """Without a shield's hits, which only strains change."""
        return replace(self, stats=tracks.uncounted(self.stats))


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A stack of like items."""

    id: Id
    holder_id: Id
    name: Title
    quantity: Quantity = 1
    # For each one.
    units: Units = 1
    type: OptionalName = ""
    added_at: Timestamp
    studied_by: Annotated[tuple[DiscordId, ...], MaxLen(limits.CHARACTERS)] = ()
    stats: Stats = Sheet()
    in_use: bool = False
    # For a shield that has changed hands: the id that it first had.
    lineage: Id = 0

    @property
    def identity(self) -> int:
        """What its hits are counted under, whoever holds it."""
        return self.lineage or self.id

    @property
    def description(self) -> Description:
        return Description(self.name, self.units, self.type, self.stats, self.in_use)

    @property
    def has_stats(self) -> bool:
        return self.stats != Sheet()

    @property
    def effect(self) -> Effect | None:
        """What using one up does."""
        return next((each.effect for each in self.stats.rolls), None)

    @property
    def is_equipment(self) -> bool:
        return replace(self.stats, rolls=()) != Sheet()

    @property
    def is_money(self) -> bool:
        return fold(self.type) in ("money", "coin", "coins", "currency") or is_money(self.name)

    @property
    def space(self) -> float:
        return 0 if self.is_money else self.units * self.quantity

    def takes_the_place_of(self, stats: Sheet) -> bool:
        """Whether equipping one removes the other. One armour and one shield are worn at a time."""
        return bool((self.stats.armour and stats.armour) or (self.stats.shield and stats.shield))

    def label(self, quantity: int) -> str:
        return str(Things(self.name, quantity))


@dataclass(frozen=True)
class Bag:
    holder_id: int
    holder_name: str
    containers: tuple[Container, ...]
    items: tuple[Item, ...]
    # An NPC's, which only GMs may know of.
    secret: bool = False
    # Whoever is looking may change it.
    within_reach: bool = False

    @property
    def used(self) -> float:
        return round(sum(item.space for item in self.items), 2)

    @property
    def capacity(self) -> float | None:
        """The space that it has. With no container there is no limit."""
        return round(sum(container.units for container in self.containers), 2) if self.containers else None

    @property
    def overfull(self) -> bool:
        return self.capacity is not None and self.used > self.capacity

    def stack_of(self, name: str) -> Item | None:
        return stack_among(self._by_beginnings.get(beginnings(markers.as_stored(name)), ()), name)

    @cached_property
    def _by_beginnings(self) -> dict[tuple[str, ...], list[Item]]:
        alike: dict[tuple[str, ...], list[Item]] = {}
        for item in self.items:
            alike.setdefault(beginnings(item.name), []).append(item)
        return alike

    @property
    def purse(self) -> list[Item]:
        return [item for item in self.items if item.is_money]

    @property
    def names(self) -> list[str]:
        return [item.name for item in self.items]

    def listed(self, search: str, order: Order) -> list[Item]:
        found = [item for item in self.items if matches(search, item.name, item.type)]
        if order == "added":
            return sorted(found, key=lambda item: (item.added_at, item.id), reverse=True)
        found.sort(key=lambda item: fold(item.name))
        return sorted(found, key=lambda item: (not item.type, fold(item.type))) if order == "type" else found


def stack_among(stacks: Iterable[names.T], name: str) -> names.T | None:
    """Find the stack with a name. `torches` join a Torch. Where both were stored, each keeps its own name."""
    name = markers.as_stored(name)
    alike = [each for each in stacks if same_thing(each.name, name)]
    return next((each for each in alike if fold(each.name) == fold(name)), alike[0] if alike else None)


def stack_joined(stacks: Iterable[names.T], name: str) -> names.T | None:
    """Find the stack that something new joins. A Crown stays out of a purse of crowns."""
    return stack_among((each for each in stacks if is_money(each.name) == is_money(name)), name)


_TOO_MANY = {
    "pack": Phrase("A character wears at most {most} pack. Upgrade or remove one instead."),
    "pouch": Phrase("A character wears at most {most} pouches. Upgrade or remove one instead."),
    "leg pockets": Phrase("A character wears at most one set of leg pockets. Upgrade or remove one instead."),
    "chest pockets": Phrase(
        "A character wears at most one set of chest pockets. Upgrade or remove one instead."
    ),
}


def check_wearable(containers: Iterable[Container]) -> None:
    kinds = [container.kind for container in containers]
    for kind, most in MOST_WORN.items():
        if kinds.count(kind) > most:
            raise Refusal(_TOO_MANY[kind](most=most))
