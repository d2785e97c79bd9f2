"""The GM's notes."""

import json
import zlib
from collections.abc import Collection
from dataclasses import replace
from functools import reduce

from bot.store.records import Records, UnionCodec
from core import gate
from core.records.forgetting import Leaver
from core.records.prep import (
    Clock,
    Clue,
    Heading,
    History,
    Keepsake,
    Note,
    NpcNote,
    Pregenerated,
    Recipe,
    Revealable,
)
from core.text import fold

_FORGOTTEN_AT_A_TIME = 25


class Notes(Records[Note]):
    table = "notes"
    codec = UnionCodec[Note](Note)

    def standing(self, note_id: int | None) -> Note | None:
        """A note, unless it has been removed and only journals keep it."""
        return self._first("id = ? AND kind != 'keepsake'", note_id)

    def in_the_prep(self) -> list[Note]:
        return self._where("kind != 'keepsake' ORDER BY id")

    def count(self) -> int:
        return self._value("count(*)", "kind != 'keepsake'")

    def adventures(self) -> dict[str, int]:
        """Each one's title, and the id of one of its notes."""
        return dict(
            self._select("json_extract(record, '$.adventure') AS title_, min(id)", "title_ > '' GROUP BY 1")
        )

    def histories_of(self, item_id: int) -> list[History]:
        return [note for note in self._where("item_id = ? ORDER BY id", item_id) if isinstance(note, History)]

    def members_of(self, scene_id: int | None) -> list[int]:
        """The ids of a scene's notes or, with None, of those that are in no scene."""
        return [each for (each,) in self._select("id", "scene_id IS ? AND kind != 'keepsake'", scene_id)]

    def current_scene_id(self) -> int | None:
        """The scene of those who are in no group."""
        visited = self._select("id", "kind = 'scene' AND visit > 0 ORDER BY visit DESC").fetchall()
        clause = "id = ? AND json_extract(record, '$.is_apart') IS NULL"
        return next((own for (own,) in visited if self._select("1", clause, own).fetchall()), None)

    def last_visit(self) -> int:
        return self._value("coalesce(max(visit), 0)", "kind = 'scene'")

    def any_found_in(self, scene_id: int) -> bool:
        clause = "kind IN ('clue', 'handout') AND found_in = ? LIMIT 1"
        return bool(self._select("1", clause, scene_id).fetchall())

    def headings(self, kinds: Collection[str] = ()) -> list[Heading]:
        """The notes' headings, of every kind unless some are named."""

        def read() -> list[Heading]:
            return sorted(map(Heading._make, self._select("id, kind, title", "kind != 'keepsake'")))

        every = self._until_a_change("headings", read, self.writes)
        return [each for each in every if not kinds or each.kind in kinds]

    def fingerprint(self) -> int:
        """Tells whether any has changed."""
        rows = self._select("CAST(record AS BLOB)", "true ORDER BY id")
        return reduce(lambda so_far, row: zlib.crc32(row[0], so_far), rows, 0)

    def npc_titles(self) -> dict[int, str]:
        return dict(self._select("id, title", "kind = 'npc' ORDER BY id"))

    def npcs_called(self, name: str) -> list[NpcNote]:
        """The notes on NPCs with a name.

        Each adventure has its own. That of the one being played comes first, and then the latest.
        """
        notes = (self.get(each) for each, title in self.npc_titles().items() if fold(title) == fold(name))
        found = [note for note in notes if isinstance(note, NpcNote)][::-1]
        scene = self.get(self.current_scene_id()) if found[1:] else None
        return sorted(found, key=lambda each: not scene or each.adventure != scene.adventure)

    def npc_called(self, name: str) -> NpcNote | None:
        return next(iter(self.npcs_called(name)), None)

    def waiting_histories(self) -> list[History]:
        clause = "kind = 'lore' AND item_id IS NULL AND json_extract(record, '$.by_name') ORDER BY id"
        return [note for note in self._where(clause) if isinstance(note, History)]

    def awaited_histories(self) -> list[Heading]:
        """Those that a study has earned, and that a GM has yet to look over."""
        clause = """kind = 'lore' AND instr(record, '"is_awaited":true') ORDER BY id"""
        return [Heading(*row) for row in self._select("id, kind, title", clause)]

    def remove(self, note: Note) -> None:
        """Remove a note. Journals keep what players were given of it."""
        keepsake = Keepsake.of(note) if isinstance(note, Clue | History) else None
        if keepsake and keepsake.is_revealed:
            self.save(keepsake)
        else:
            self.delete(note.id)
        if note.kind == "scene":
            self.put_in(None, self.members_of(note.id))

    def put_in(self, scene_id: int | None, note_ids: Collection[int]) -> None:
        """Move notes to a scene, or out of any. A scene can have hundreds, so they are not read."""
        self._edits += 1
        self._connection.execute(
            """UPDATE notes SET record = json_patch(record, json_object('scene_id', ?))
               WHERE party_id = ? AND id IN (SELECT value FROM json_each(?))""",
            (scene_id, self._party_id, json.dumps(list(note_ids))),
        )

    def known_to_all(self) -> list[Note]:
        return self._where(
            "kind IN ('clue', 'handout', 'lore', 'keepsake') AND json_extract(record, '$.known_to_all')"
        )

    def unsent_loot(self) -> list[str]:
        """The lists of loot that scenes still hold ready."""
        lists = """(SELECT json_group_array(json_extract(value, '$.text')) FROM json_each(record, '$.cues')
            WHERE json_extract(value, '$.kind') = 'loot' AND json_type(value, '$.sent') IS NULL)"""
        scenes = self._select(lists, "kind = 'scene' ORDER BY id")
        return [text for (own,) in scenes for text in json.loads(own)]

    def aliases(self) -> dict[str, str]:
        """What players know NPCs as, by their folded names: an outline's alias, or a name less its remark."""

        def read() -> dict[str, str]:
            # The adventure that is being played has the last word.
            clause = """kind = 'npc' ORDER BY json_extract(record, '$.adventure') IS (
                SELECT json_extract(record, '$.adventure') FROM notes WHERE party_id = ? AND id = ?), id"""
            rows = self._select(
                "title, json_extract(record, '$.alias')", clause, self._party_id, self.current_scene_id()
            )
            aliases: dict[str, str] = {}
            for title, alias in rows:
                if alias or gate.names(title).is_to_check:
                    known_as = alias or aliases.get(fold(title)) or title
                    aliases[fold(title)] = gate.bare_name(known_as) or "Someone"
            return aliases

        return self._until_a_change("aliases", read, self.writes)

    def clocks(self) -> list[Clock]:
        return [note for note in self._where("kind = 'clock' ORDER BY id") if isinstance(note, Clock)]

    def ready_made(self, only_id: int | None = None) -> list[Pregenerated]:
        notes = self._where("kind = 'character' AND id = coalesce(?, id) ORDER BY id", only_id)
        return [note for note in notes if isinstance(note, Pregenerated)]

    def recipes(self) -> list[Recipe]:
        return [note for note in self._where("kind = 'recipe' ORDER BY id") if isinstance(note, Recipe)]

    def forget(self, leaver: Leaver) -> bool:
        clause = """kind IN ('clue', 'handout', 'lore', 'keepsake') AND (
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
