"""Items, in characters' bags and the party's stash."""

from bot.store.records import Codec, Records
from core.bag import Item


class Items(Records[Item]):
    table = "items"
    codec = Codec(Item, "studied_by")

    def held_by(self, holder_id: int) -> list[Item]:
        return self._where("holder_id = ? ORDER BY id", holder_id)

    def names(self) -> list[str]:
        return [name for (name,) in self._select("DISTINCT name", "true")]

    def studied_by(self, user_id: str) -> list[Item]:
        return self._where("? IN (SELECT value FROM json_each(studied_by))", user_id)
