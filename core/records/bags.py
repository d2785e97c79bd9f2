"""Changes to bags, as they are reported."""

from dataclasses import dataclass

from core.bag import STASH, Bag, Item
from core.records.copies import Copy
from core.records.log import Around, Entry
from core.records.moves import ItemMove
from core.records.party import Character, Listed, Party
from core.records.prep import Recipe
from core.records.subjects import Subject


@dataclass(frozen=True, slots=True)
class Handling:
    """What happened, and to whose bags; None is the stash. Those are read once it is saved."""

    entry: Entry
    holders: tuple[Character | None, ...]


@dataclass(frozen=True, slots=True)
class BagChange:
    """What happened, and the bags as they then stand."""

    entry: Entry
    bags: tuple[Bag, ...]
    around: Around

    @property
    def resized_by(self) -> Item | None:
        """The stack that a gift joined, when that changed the space that it takes."""
        move = self.entry.changes[0] if self.entry.event.kind == "item_received" else None
        stack = self.bags[-1].stack_of(move.arriving.name) if isinstance(move, ItemMove) else None
        return (
            stack
            if stack and isinstance(move, ItemMove) and stack.units != move.units and not stack.is_money
            else None
        )

    @property
    def to_equip(self) -> list[Item]:
        """What has just come into a character's bag, and does nothing until it is equipped."""
        bag = self.bags[-1]
        moves = (each for each in self.entry.changes if isinstance(each, ItemMove))
        arrived = (
            bag.stack_of(each.arriving.name) for each in moves if each.target_id == bag.holder_id != STASH
        )
        return list(
            {each.id: each for each in arrived if each and each.is_equipment and not each.in_use}.values()
        )

    @property
    def secret(self) -> bool:
        return any(bag.secret for bag in self.bags)


@dataclass(frozen=True, slots=True)
class Study:
    """The same, short of a success, whether or not the item has a history."""

    character: Character
    item: Item
    learned: tuple[Copy, Entry] | None = None


@dataclass(frozen=True, slots=True)
class ItemReport:
    """One stack, and what can be done with it."""

    bag: Bag
    item: Item
    receivers: tuple[Listed, ...]
    # Those that its holder knows, and that take it.
    recipes: tuple[Recipe, ...]


@dataclass(frozen=True, slots=True)
class LootReport:
    party: Party
    loot_id: int
    left: tuple[Item, ...]
    # The latest, oldest first.
    takings: tuple[Entry, ...]
    around: Around
    # The entry that first offered it, which says where it lies.
    offer: Entry

    @property
    def subject(self) -> Subject:
        return Subject("loot", self.loot_id)
