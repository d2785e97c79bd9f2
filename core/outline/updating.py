"""Laying an outline over the prep that is there."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from core import limits
from core.phrases import tr
from core.reading.names import Question
from core.records.adventures import Prep
from core.records.moves import Rewrite
from core.records.outlines import Outline
from core.records.prep import Note, NpcNote, Scene, filed_as, rewritten
from core.sheet_text.item_stats import with_stats
from core.text import fold, shortened

_Likeness = Callable[[Prep, Note], tuple[object, ...]]
_ADVENTURES_OFFERED = 4
# More places than one outline can take up.
_A_PART = 100_000
# The answer that an outline is none of the adventures that it collides with.
_ANOTHER = "\n"


def _scene_title(prep: Prep, note: Note) -> str:
    return fold(scene.title) if (scene := prep.scene_of(note)) else ""


# Where several share a title, the closest are paired first.
_LIKENESSES: tuple[_Likeness, ...] = (
    lambda prep, note: (_scene_title(prep, note), note.text),
    lambda prep, note: (_scene_title(prep, note),),
)


def updated(
    stored: Sequence[Note], outline: Outline, new_ids: Iterator[int], same_as: str | None = None
) -> tuple[Rewrite, list[Note]]:
    """The change, and every note of the outline as it will then be.

    `same_as` answers the question of which stored adventure this is, if that had to be asked.
    """
    prep, read = Prep(tuple(stored), {}), Prep(outline.notes, {})
    title = shortened(outline.title, limits.TITLE_LENGTH)
    same_as = _same_as(prep, read, title) if same_as is None else same_as
    adventure = title or same_as.strip()
    adventures = {fold(title)} | ({fold(same_as)} if same_as != _ANOTHER else set())
    earlier = _paired(prep, read, adventures)
    paired = {note.id for note in earlier.values()}
    absent = [
        note
        for note in stored
        if fold(note.adventure) in adventures and note.id not in paired and _was_imported(note)
    ]
    start = _start_of_its_part(earlier.values(), absent)
    if not adventure:
        # Outlines with no title may be quite unrelated, so each answers only for what it brought before.
        absent = [note for note in absent if start <= _position(prep, note) < start + _A_PART]
    ids: dict[int | None, int] = {
        note.id: earlier[note.id].id if note.id in earlier else next(new_ids) for note in read.notes
    }
    notes: list[Note] = []
    replaced: list[Note] = []
    written: list[Note] = []
    for note in read.notes:
        new = replace(note, id=ids[note.id], scene_id=ids.get(note.scene_id), adventure=adventure)
        new = replace(new, order=start + new.order)
        new = replace(new, place=start + new.place) if isinstance(new, Scene) else new
        old = earlier.get(note.id)
        notes.append(new := filed_as(_over(old, new), new) if old else new)
        if new != old:
            replaced += [old] if old else []
            written.append(new)
    for old in absent:
        if (new := replace(old, adventure=adventure, absence=old.absence or "dropped")) != old:
            replaced.append(old)
            written.append(new)
    return Rewrite(tuple(replaced), tuple(written)), notes


def _was_imported(note: Note) -> bool:
    return bool(note.adventure or note.order or (isinstance(note, Scene) and note.place))


def _position(prep: Prep, note: Note) -> int:
    home = prep.scene_of(note) or note
    return home.place if isinstance(home, Scene) else home.order


def _start_of_its_part(paired: Iterable[Note], absent: Iterable[Note]) -> int:
    """An adventure may come in parts. One that shares no scene with what is stored follows all of that."""
    if shared := [note.place for note in paired if isinstance(note, Scene)]:
        return shared[0] // _A_PART * _A_PART
    places = [note.place for note in absent if isinstance(note, Scene)]
    return (max(places) // _A_PART + 1) * _A_PART if places else 0


def _over(old: Note, new: Note) -> Note:
    """The new note, keeping what players know the old one by unless the outline gives something else.

    That is an NPC's alias and portrait, and the heading of a scene from before `Title:` existed.
    """
    if isinstance(old, NpcNote) and isinstance(new, NpcNote):
        new = replace(new, alias=new.alias or old.alias, portrait=new.portrait or old.portrait)
    is_from_before = isinstance(old, Scene) and old.public_title is None
    if is_from_before and isinstance(new, Scene) and new.public_title in ("", old.title):
        new = replace(new, public_title=None)
    return rewritten(old, new)


def _same_as(stored: Prep, read: Prep, title: str) -> str:
    """Which other adventure an outline updates. With a title on only one side, that cannot be told."""
    own = _paired(stored, read, {fold(title)})
    rest = Prep(
        tuple(
            note for note in read.notes if note.kind == "scene" or not (note.id in own or note.kind == "npc")
        ),
        {},
    )
    others = sorted({each for each in map(stored.adventure_of, stored.notes) if bool(each) != bool(title)})
    collisions = {
        other: [
            (old, note)
            for pairs in [_paired(stored, rest, {fold(other)})]
            for note in rest.notes
            if note.id not in own and (old := pairs.get(note.id))
        ]
        for other in others
    }
    rivals = [other for other, pairs in collisions.items() if pairs]
    changed = [old for other in rivals for old, new in collisions[other] if _differs(old, new)]
    if not changed:
        return rivals[0] if rivals else _ANOTHER
    raise Question(
        tr(
            "Your prep already has something called “{title}”. "
            "Is this outline a new version of that adventure, or another one?",
            title=changed[0].title,
        ),
        "adventure",
        *(
            (tr("Update “{title}”", title=each) if each else tr("Update it"), each)
            for each in rivals[:_ADVENTURES_OFFERED]
        ),
        (tr("Another adventure"), _ANOTHER),
    )


def _differs(old: Note, new: Note) -> bool:
    return _over(old, replace(new, scene_id=old.scene_id, absence=old.absence)) != old


def _name_of(note: Note) -> tuple[str, str]:
    """What makes two notes one. A recipe stays the same when what its result does is changed."""
    return note.kind, fold(with_stats(note.title)[0] if note.kind == "recipe" else note.title)


def _paired(stored: Prep, read: Prep, adventures: Collection[str]) -> dict[int, Note]:
    """The stored note that each of an outline's stands for."""
    pairs: dict[int, Note] = {}
    own_scenes = {"", *(fold(scene.title) for scene in read.scenes.values())}
    notes = [each for each in stored.notes if fold(stored.adventure_of(each)) in adventures]
    is_a_new_version = any(fold(each.title) in own_scenes for each in notes if each.kind == "scene")

    def anywhere(prep: Prep, note: Note) -> tuple[object, ...]:
        """A note may move between this outline's scenes. One in another part's scene is another note."""
        may_be_renamed = is_a_new_version and not note.absence
        return (note.kind == "npc" or may_be_renamed or _scene_title(prep, note) in own_scenes,)

    for likeness in (*_LIKENESSES, anywhere):
        taken = {note.id for note in pairs.values()}
        free: dict[tuple[object, ...], list[Note]] = {}
        for note in (each for each in reversed(notes) if each.id not in taken):
            free.setdefault((*_name_of(note), *likeness(stored, note)), []).append(note)
        for note in (each for each in read.notes if each.id not in pairs):
            if alike := free.get((*_name_of(note), *likeness(read, note))):
                pairs[note.id] = alike.pop()
    return pairs
