"""An outline once it has been read, and what importing it did."""

from dataclasses import dataclass

from core.records.illustrations import Illustration
from core.records.log import Entry
from core.records.moves import Rewrite
from core.records.prep import Note, Revealable, pictures_of
from core.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    # Their ids count from 1.
    notes: tuple[Note, ...]
    # NPCs' sheets as text, by their notes' ids.
    sheets: dict[int, str]
    # What was not read as its label asked, and what was no part of any note.
    doubts: tuple[str, ...]
    left_out: tuple[str, ...]

    @property
    def passages(self) -> list[str]:
        """Those that go out at one press."""
        return self._aloud(to_check=False)

    @property
    def texts_to_check(self) -> list[str]:
        notes = (note.text for note in self.notes if isinstance(note, Revealable) and note.is_to_check)
        return [*self._aloud(to_check=True), *notes]

    @property
    def aliases(self) -> dict[str, str]:
        return {note.title: note.alias for note in self.notes if note.kind == "npc" and note.alias}

    @property
    def pictures(self) -> list[Illustration]:
        return [picture for note in self.notes for picture in pictures_of(note)]

    def _aloud(self, *, to_check: bool) -> list[str]:
        cues = ((note, cue) for note in self.notes if note.kind == "scene" for cue in note.cues)
        return [cue.text for scene, cue in cues if cue.kind == "aloud" and scene.is_to_check(cue) == to_check]


@dataclass(frozen=True, slots=True)
class NpcSheet:
    name: str
    # None for an NPC who is new.
    before: Sheet | None
    after: Sheet


@dataclass(frozen=True, slots=True)
class Draft:
    outline: Outline
    # Only those that are new or changed.
    sheets: tuple[NpcSheet, ...]
    gaps: tuple[str, ...]
    # To the notes that were there. The new ones' ids are provisional.
    change: Rewrite
    # Counted by the worker, since it takes a look at every text.
    to_check: int


@dataclass(frozen=True, slots=True)
class Imported:
    title: str
    made: tuple[Note, ...]
    updated: tuple[Note, ...]
    unchanged: int
    # The party's notes that the outline does not have.
    others: int
    sheets: int
    gaps: tuple[str, ...]
    left_out: tuple[str, ...]
    to_check: int
    # None when nothing changed.
    entry: Entry | None
