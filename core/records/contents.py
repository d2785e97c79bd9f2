"""Finding one's way in an adventure: its headings, and a note's paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from math import inf
from typing import Self

from core import limits, marks
from core.records.adventures import Prep
from core.records.prep import Cue, Note, Scene
from core.text import shortened

_PARAGRAPH = re.compile(r"\n[ \t]*\n\s*|\n(?=- |\d{1,3}\. )")


@dataclass(frozen=True, slots=True)
class Chapter:
    """One heading of an adventure."""

    title: str
    depth: int
    # A heading that only gathers others opens the first of them.
    note: Note
    only_gathers: bool = False


@dataclass(frozen=True, slots=True)
class Contents:
    adventure: str
    # Any note of the adventure, which its controls go by.
    note_id: int
    chapters: tuple[Chapter, ...]
    current: Scene | None
    # Each other adventure's title, and one of its notes.
    others: dict[str, int]

    @classmethod
    def of(cls, prep: Prep, note: Note) -> Self:
        adventure = prep.adventure_of(note)
        others = {prep.adventure_of(each): each.id for each in prep.notes}
        del others[adventure]
        return cls(adventure, note.id, tuple(_chapters(prep.of_adventure(adventure))), prep.current, others)


def _chapters(notes: Sequence[Note]) -> Iterator[Chapter]:
    """Notes from before headings were kept, and those written by hand, make a flat list."""
    headed = (each for each in notes if each.under is not None or not (each.scene_id or each.order))
    above: tuple[str, ...] = ()
    for note in sorted(headed, key=_order_of):
        path = () if note.absence == "dropped" else note.under or ()
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(above, path, strict=False))))
        yield from (Chapter(path[depth], depth, note, True) for depth in range(shared, len(path)))
        yield Chapter(note.title, len(path), note)
        above = (*path, note.title)


def _order_of(note: Note) -> tuple[bool, float, int]:
    return (
        note.absence == "dropped",
        note.order or (note.place if isinstance(note, Scene) else 0) or inf,
        note.id,
    )


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    # The passage that it is, if its scene holds it ready.
    cue: Cue | None = None

    @property
    def key(self) -> int:
        return marks.of(self.text)


def paragraphs(prep: Prep, note: Note) -> list[Paragraph]:
    """A scene's passages, and then all of a note's own text, with that of the notes that it ran on into."""
    passages = (
        [Paragraph(cue.text, cue) for cue in note.cues if cue.kind == "aloud"]
        if isinstance(note, Scene)
        else []
    )
    home = note.id if isinstance(note, Scene) else note.scene_id
    others = {
        each.title: each for each in prep.of_adventure(prep.adventure_of(note)) if each.scene_id == home
    }
    more = takewhile(bool, (others.get(title_beside(note.title, str(number))) for number in count(2)))
    texts = (each.text for each in (note, *more) if each)
    own = (Paragraph(part.strip()) for text in texts for part in _PARAGRAPH.split(text) if part.strip())
    return list({each.key: each for each in (*passages, *own)}.values())


def title_beside(title: str, mark: str) -> str:
    """The title of a note that holds what another had no room for."""
    return f"{shortened(title, limits.TITLE_LENGTH - len(mark) - 3)} ({mark})"
