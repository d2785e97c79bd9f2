"""Laying an outline over the prep that is there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from core.records.moves import Rewrite
from core.records.prep import Note, Prep, rewritten
from core.text import fold

_Likeness = Callable[[Prep, Note], tuple[object, ...]]


def _scene_title(prep: Prep, note: Note) -> str:
    return fold(scene.title) if (scene := prep.scene_of(note)) else ""


# Where several share a title, the closest are paired first.
_LIKENESSES: tuple[_Likeness, ...] = (
    lambda prep, note: (_scene_title(prep, note), note.text),
    lambda prep, note: (_scene_title(prep, note),),
)


def updated(
    stored: Sequence[Note], read: Sequence[Note], new_ids: Iterator[int]
) -> tuple[Rewrite, list[Note]]:
    """The change, and every note of the outline as it will then be."""
    earlier = _paired(Prep(tuple(stored), {}), Prep(tuple(read), {}))
    ids: dict[int | None, int] = {
        note.id: earlier[note.id].id if note.id in earlier else next(new_ids) for note in read
    }
    notes: list[Note] = []
    replaced: list[Note] = []
    written: list[Note] = []
    for note in read:
        old, new = earlier.get(note.id), replace(note, id=ids[note.id], scene_id=ids.get(note.scene_id))
        notes.append(new := rewritten(old, new) if old else new)
        if new != old:
            replaced += [old] if old else []
            written.append(new)
    return Rewrite(tuple(replaced), tuple(written)), notes


def _paired(stored: Prep, read: Prep) -> dict[int, Note]:
    pairs: dict[int, Note] = {}
    own_scenes = {"", *(fold(scene.title) for scene in read.scenes.values())}

    def anywhere(prep: Prep, note: Note) -> tuple[object, ...]:
        """A note may move between this outline's scenes. One in another adventure's is another note."""
        return (note.kind == "npc" or _scene_title(prep, note) in own_scenes,)

    for likeness in (*_LIKENESSES, anywhere):
        taken = {note.id for note in pairs.values()}
        free: dict[tuple[object, ...], list[Note]] = {}
        for note in (each for each in reversed(stored.notes) if each.id not in taken):
            free.setdefault((note.kind, fold(note.title), *likeness(stored, note)), []).append(note)
        for note in (each for each in read.notes if each.id not in pairs):
            if alike := free.get((note.kind, fold(note.title), *likeness(read, note))):
                pairs[note.id] = alike.pop()
    return pairs
