"""Items, in characters' bags and the party's stash."""

import json
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.store.records import FORGOTTEN_AT_A_TIME, Codec, Records
from core.bag import Item, stack_joined
from core.reading.quantities import beginnings
from core.records.forgetting import Leaver


class _Stack(NamedTuple):
    id: int
    name: str


class Items(Records[Item]):
    table = "items"
    codec = Codec(Item, "studied_by", "stats", guarded=("quantity", "holder_id", "stats", "in_use"))

    def held_by(self, holder_id: int) -> list[Item]:
        return self._where("holder_id = ? ORDER BY id", holder_id)

    def stack(self, holder_id: int, name: str) -> Item | None:
        return self._until_a_change((holder_id, name), lambda: self._stack(holder_id, name))

    def _stack(self, holder_id: int, name: str) -> Item | None:
        if exact := self._first("holder_id = ? AND name = ?", holder_id, name):
            return exact
        held, start = self._select("id, name", "holder_id = ?", holder_id).fetchall(), beginnings(name)
        held = sorted(_Stack(own, other) for own, other in held if beginnings(other) == start)
        return self.get(alike.id) if (alike := stack_joined(held, name)) else None

    def in_use_by(self, holder_id: int) -> list[Item]:
        return self._where("holder_id = ? AND in_use ORDER BY id", holder_id)

    def with_stats(self, holder_id: int, part: Literal["armour", "shield", "rolls"]) -> list[Item]:
        """The items that are armour, or shields, or those that have an effect."""
        return self._where(
            "holder_id = ? AND json_type(stats, ?) IS NOT NULL ORDER BY id", holder_id, f"$.{part}"
        )

    def of_lineage(self, identity: int) -> Item | None:
        return self.get(identity) or self._first("lineage = ?", identity)

    def names(self) -> list[str]:
        return [name for (name,) in self._select("DISTINCT name", "true")]

    def count_held(self, holder_id: int) -> int:
        return self._value("count(*)", "holder_id = ?", holder_id)

    def forget(self, leaver: Leaver) -> bool:
        if any(self._delete("holder_id = ?", character_id) for character_id in leaver.character_ids):
            return True
        studied = self._where("instr(studied_by, ?) LIMIT ?", json.dumps(leaver.user_id), FORGOTTEN_AT_A_TIME)
        for item in studied:
            self.save(
                replace(item, studied_by=tuple(each for each in item.studied_by if each != leaver.user_id))
            )
        return bool(studied)
