"""Items, in characters' bags and the party's stash."""

from dataclasses import replace
from typing import NamedTuple

from bot.store.records import Codec, Records
from core.bag import Item, stack_among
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
        if exact := self._first("holder_id = ? AND name = ?", holder_id, name):
            return exact
        held = map(_Stack._make, self._select("id, name", "holder_id = ? ORDER BY id", holder_id))
        return self.get(alike.id) if (alike := stack_among(held, name)) else None

    def in_use_by(self, holder_id: int) -> list[Item]:
        return self._where("holder_id = ? AND in_use ORDER BY id", holder_id)

    def names(self) -> list[str]:
        return [name for (name,) in self._select("DISTINCT name", "true")]

    def count_held(self, holder_id: int) -> int:
        return self._value("count(*)", "holder_id = ?", holder_id)

    def forget(self, leaver: Leaver) -> None:
        for character_id in leaver.character_ids:
            self._delete("holder_id = ?", character_id)
        for item in self._where("? IN (SELECT value FROM json_each(studied_by))", leaver.user_id):
            self.save(replace(item, studied_by=tuple(set(item.studied_by) - {leaver.user_id})))
