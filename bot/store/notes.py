"""The GM's notes."""

from bot.store.records import Codec, Records
from core.prep import Note


class Notes(Records[Note]):
    table = "notes"
    codec = Codec(Note, "ways", "known_by", "tried_by", "ingredients")

    def histories_of(self, item_id: int) -> list[Note]:
        return self._where("item_id = ? ORDER BY id", item_id)

    def recipes(self) -> list[Note]:
        return self._where("kind = 'recipe' ORDER BY id")
