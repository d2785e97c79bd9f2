"""An outline once it has been read, and what importing it did."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.records.illustrations import Illustration
from core.records.log import Entry
from core.records.moves import Rewrite
from core.records.prep import Cue, Note, Revealable, Scene, pictures_of
from core.records.sendings import screening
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
        aloud = ((scene, cue) for scene, cue in self._cues if cue.kind == "aloud")
        return [cue.text for scene, cue in aloud if not screening(scene, cue).is_to_check]

    @property
    def texts_to_check(self) -> list[str]:
        notes = (
            note.text for note in self.notes if isinstance(note, Revealable) and note.screening.is_to_check
        )
        cues = (cue.text for scene, cue in self._cues if screening(scene, cue).is_to_check)
        return [*cues, *notes]

    @property
    def aliases(self) -> dict[str, str]:
        return {note.title: note.alias for note in self.notes if note.kind == "npc" and note.alias}

    @property
    def pictures(self) -> list[Illustration]:
        return [picture for note in self.notes for picture in pictures_of(note)]

    @property
    def _cues(self) -> Iterator[tuple[Scene, Cue]]:
        return ((note, cue) for note in self.notes if note.kind == "scene" for cue in note.cues)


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
    # What could be better, though nothing is wrong.
    advice: tuple[str, ...]
    # The id of the outline's first note, which is provisional if that is new.
    first_id: int
    # What the adventure has, and the outline does not.
    dropped: tuple[Note, ...]
    # The adventure's ready-made characters that players cannot pick yet.
    held_back: tuple[Note, ...]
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
    # What the adventure had, and the outline does not.
    dropped: tuple[Note, ...]
    # Its ready-made characters that players cannot pick yet.
    held_back: tuple[Note, ...]
    # A note of the adventure, for its buttons.
    note_id: int
    has_scenes: bool
    # The party's notes that the outline does not have.
    others: int
    sheets: int
    gaps: tuple[str, ...]
    left_out: tuple[str, ...]
    to_check: int
    # None when nothing changed.
    entry: Entry | None = None
