"""What a character has heard and learnt."""

from dataclasses import dataclass
from typing import Self

from core.records.party import Character
from core.records.prep import Note, Revealable
from core.text import matches


@dataclass(frozen=True, slots=True)
class Learnt:
    """A note or a passage, with none of the GM's own fields."""

    id: int
    kind: str
    title: str
    text: str
    # The scene that it was learnt in, and that scene's title if the table has heard it.
    scene_id: int | None = None
    scene: str = ""

    @classmethod
    def of(cls, note: Note) -> Self:
        if isinstance(note, Revealable):
            return cls(
                note.id, note.kind, note.title, note.for_players().text, note.found_in or note.scene_id
            )
        return cls(note.id, note.kind, note.title, note.body)

    def matches(self, search: str) -> bool:
        also = {"lore": "history", "aloud": "read aloud"}.get(self.kind, "")
        return matches(search, self.kind, also, self.title, self.text, self.scene)


@dataclass(frozen=True, slots=True)
class Journal:
    character: Character
    # The latest scene first.
    entries: tuple[Learnt, ...]
