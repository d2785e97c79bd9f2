"""Changes to bags, as they are reported."""

from dataclasses import dataclass

from core.bag import Bag, Item
from core.records.log import Entry
from core.records.party import Character
from core.records.prep import History


@dataclass(frozen=True, slots=True)
class BagChange:
    """What happened, and the bags as they then stand."""

    entry: Entry
    bags: tuple[Bag, ...]
    # The stack that a gift joined, when that changed the space that it takes.
    resized_by: Item | None = None

    @property
    def secret(self) -> bool:
        return any(bag.secret for bag in self.bags)


@dataclass(frozen=True, slots=True)
class Study:
    """The same, short of a success, whether or not the item has a history."""

    character: Character
    item: Item
    learned: tuple[History, Entry] | None = None
