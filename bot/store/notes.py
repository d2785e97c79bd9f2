"""The GM's notes."""

import json
import zlib
from collections.abc import Collection
from dataclasses import replace
from functools import reduce

from bot.store.records import Records, UnionCodec
from core.records.forgetting import Leaver
from core.records.prep import Clock, Heading, History, Note, NpcNote, Pregenerated, Recipe, Revealable, Scene
from core.text import fold

_FORGOTTEN_AT_A_TIME = 25


class Notes(Records[Note]):
    table = "notes"
    codec = UnionCodec[Note](Note)

    def histories_of(self, item_id: int) -> list[History]:
        return [note for note in self._where("item_id = ? ORDER BY id", item_id) if isinstance(note, History)]

    def members_of(self, scene_id: int) -> list[int]:
        return [each for (each,) in self._select("id", "scene_id = ?", scene_id)]

    def current_scene_id(self) -> int | None:
        rows = self._select("id", "kind = 'scene' AND visit > 0 ORDER BY visit DESC LIMIT 1").fetchall()
        return rows[0][0] if rows else None

    def any_found_in(self, scene_id: int) -> bool:
        clause = "kind IN ('clue', 'handout') AND found_in = ? LIMIT 1"
        return bool(self._select("1", clause, scene_id).fetchall())

    def headings(self, kinds: Collection[str] = ()) -> list[Heading]:
        """All of them, with no kinds."""
        rows = self._select("id, kind, title", "true").fetchall()
        return sorted(Heading(*row) for row in rows if not kinds or row[1] in kinds)

    def fingerprint(self) -> int:
        """Tells whether any has changed."""
        rows = self._select("CAST(record AS BLOB)", "true ORDER BY id")
        return reduce(lambda so_far, row: zlib.crc32(row[0], so_far), rows, 0)

    def npc_titles(self) -> dict[int, str]:
        return dict(self._select("id, title", "kind = 'npc' ORDER BY id"))

    def npc_called(self, name: str) -> NpcNote | None:
        titles = self.npc_titles().items()
        note = self.get(next((each for each, title in titles if fold(title) == fold(name)), None))
        return note if isinstance(note, NpcNote) else None

    def waiting_histories(self) -> list[History]:
        clause = "kind = 'lore' AND item_id IS NULL AND json_extract(record, '$.by_name') ORDER BY id"
        return [note for note in self._where(clause) if isinstance(note, History)]

    def awaited_histories(self) -> list[Heading]:
        """Those that a study has earned, and that a GM has yet to look over."""
        clause = """kind = 'lore' AND instr(record, '"is_awaited":true') ORDER BY id"""
        return [Heading(*row) for row in self._select("id, kind, title", clause)]

    def remove(self, note: Note) -> None:
        self.delete(note.id)
        for member in filter(None, map(self.get, self.members_of(note.id) if note.kind == "scene" else ())):
            self.save(replace(member, scene_id=None))

    def scenes(self) -> list[Scene]:
        return [note for note in self._where("kind = 'scene' ORDER BY id") if isinstance(note, Scene)]

    def aliases(self) -> dict[str, str]:
        """What outlines say that NPCs are known as, by their folded names."""

        def read() -> dict[str, str]:
            rows = self._select("title, json_extract(record, '$.alias')", "kind = 'npc' ORDER BY id DESC")
            return {fold(title): alias for title, alias in rows if alias}

        return self._until_a_change("aliases", read)

    def clocks(self) -> list[Clock]:
        return [note for note in self._where("kind = 'clock' ORDER BY id") if isinstance(note, Clock)]

    def ready_made(self) -> list[Pregenerated]:
        return [
            note for note in self._where("kind = 'character' ORDER BY id") if isinstance(note, Pregenerated)
        ]

    def recipes(self) -> list[Recipe]:
        return [note for note in self._where("kind = 'recipe' ORDER BY id") if isinstance(note, Recipe)]

    def forget(self, leaver: Leaver) -> bool:
        clause = """kind IN ('clue', 'handout', 'lore') AND (
                EXISTS (SELECT 1 FROM json_each(record, '$.known_by')
                        WHERE value IN (SELECT value FROM json_each(?)))
                OR ? IN (SELECT value FROM json_each(record, '$.tried_by'))
                OR item_id IS NOT NULL
                    AND NOT EXISTS (SELECT 1 FROM items WHERE party_id = notes.party_id AND id = item_id)
            ) LIMIT ?"""
        notes = self._where(
            clause, json.dumps(list(leaver.character_ids)), leaver.user_id, _FORGOTTEN_AT_A_TIME
        )
        for note in (each for each in notes if isinstance(each, Revealable)):
            if isinstance(note, History):
                tried_by = tuple(each for each in note.tried_by if each != leaver.user_id)
                item = self._connection.execute(
                    "SELECT 1 FROM items WHERE party_id = ? AND id = ?", (self._party_id, note.item_id)
                )
                note = replace(note, tried_by=tried_by, item_id=note.item_id if item.fetchall() else None)
            self.save(note.only_among(lambda each: each not in leaver.character_ids))
        return bool(notes)
