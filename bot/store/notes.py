"""The GM's notes."""

from dataclasses import replace

from bot.store.records import Records, UnionCodec
from core.records.forgetting import Leaver
from core.records.prep import History, Note, Recipe, Revealable


class Notes(Records[Note]):
    table = "notes"
    codec = UnionCodec[Note](Note)

    def histories_of(self, item_id: int) -> list[History]:
        return [note for note in self._where("item_id = ? ORDER BY id", item_id) if isinstance(note, History)]

    def recipes(self) -> list[Recipe]:
        return [note for note in self._where("kind = 'recipe' ORDER BY id") if isinstance(note, Recipe)]

    def forget(self, leaver: Leaver) -> None:
        gone = "item_id NOT IN (SELECT id FROM items WHERE party_id = notes.party_id)"
        orphans = {note.id for note in self._where(gone)}
        for old in (note for note in self.all() if isinstance(note, Revealable)):
            note = replace(
                old, known_by=tuple(each for each in old.known_by if each not in leaver.character_ids)
            )
            if isinstance(note, History):
                tried_by = tuple(each for each in note.tried_by if each != leaver.user_id)
                note = replace(note, tried_by=tried_by, item_id=None if note.id in orphans else note.item_id)
            if note != old:
                self.save(note)
