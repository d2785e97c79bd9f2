"""The GM's notes: writing, finding and revealing them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from operator import attrgetter
from typing import Any

from bot.actions import npcs, sheets, who
from bot.actions.inverses import removal
from bot.actions.turn import Turn
from core import limits
from core.reading import names
from core.reading.suggestions import Suggestion
from core.records import events
from core.records.log import Entry
from core.records.moves import Knowledge, Move, Retirement
from core.records.party import Character
from core.records.prep import (
    N,
    Note,
    NoteReport,
    NpcNote,
    Pace,
    Prep,
    Revealable,
    Scene,
    WrittenKind,
    read_ways,
)
from core.refusal import Refusal
from core.text import fold, matches

_ONLY_FOR = {"pace": "scene", "played": "scene", "ways": "scene", "reason": "npc"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    """What to change in a note. None leaves a field as it is."""

    title: str | None = None
    text: str | None = None
    scene: str | None = None
    pace: Pace | None = None
    played: bool | None = None
    ways: str | None = None
    reason: str | None = None


def everything(turn: Turn) -> Prep:
    turn.require_gm()
    knowers = {character.id: character.name for character in turn.store.characters.of_players()}
    notes = turn.store.notes.all()
    return Prep(tuple(sorted([*notes, *npcs.without_a_note(turn, notes)], key=attrgetter("id"))), knowers)


def show(turn: Turn, typed: str, doing: str = "") -> NoteReport:
    prep = everything(turn)
    note = find(prep.notes, typed, "note", doing)
    return NoteReport(note, prep, character=npcs.character_of(turn, note))


def add(turn: Turn, kind: WrittenKind, title: str, changes: Edit) -> NoteReport:
    prep = everything(turn)
    blank = turn.store.notes.codec.adapter.validate_python(
        {"id": turn.store.notes.new_id(), "kind": kind, "title": title}
    )
    namesakes = (each for each in prep.of_type(NpcNote) if kind == "npc" and fold(each.title) == fold(title))
    if old := next(namesakes, None):
        # What is said of an NPC again adds to it.
        text = "\n\n".join(dict.fromkeys(filter(None, [old.text, changes.text])))
        limits.at_most(len(text), limits.NOTE_LENGTH, "characters a note")
        changes = replace(changes, text=text)
    npcs.give_a_sheet(turn, blank)
    return keep(turn, _edited(prep, old or blank, changes))


def edit(turn: Turn, typed: str, changes: Edit) -> NoteReport:
    overwrites = any(each is not None for each in (changes.title, changes.text, changes.ways, changes.reason))
    report = show(turn, typed, "Change" * overwrites)
    note = _edited(report.prep, report.note, changes)
    if note.kind == "npc" and note.title != report.note.title:
        if any(
            fold(each.title) == fold(note.title) and each.id != note.id
            for each in report.prep.of_type(NpcNote)
        ):
            raise Refusal(f"There is already an NPC called “{note.title}” in your prep.")
        if report.character:
            sheets.rename(turn, note.title, f"id:{report.character.id}")
    return keep(turn, note)


def keep(turn: Turn, note: Note) -> NoteReport:
    notes = turn.store.notes
    limits.at_most(notes.count() + (not notes.get(note.id)), limits.NOTES, "notes a party")
    return NoteReport(notes.save(note), everything(turn), character=npcs.character_of(turn, note))


def remove(turn: Turn, typed: str) -> NoteReport:
    report = show(turn, typed, "Remove")
    moves: list[Move] = [removal(turn, report.note)] if turn.store.notes.get(report.note.id) else []
    namesakes = [each for each in report.prep.of_type(NpcNote) if fold(each.title) == fold(report.note.title)]
    moves += [Retirement(report.character.id, True)] if report.character and not namesakes[1:] else []
    turn.log(events.Noted("note_removed", report.note.title), None, *moves, secret=True)
    return report


def reveal(turn: Turn, typed: str, name: str | None) -> tuple[NoteReport, Entry]:
    """To one character, or to all when nobody is named."""
    revealable = [note for note in everything(turn).notes if isinstance(note, Revealable)]
    note = find(revealable, typed, "clue or handout", "Reveal")
    character = (
        None
        if who.means_everyone(name)
        else who.find(turn, name, turn.store.characters.of_players(), asking="who")
    )
    entry = make_known(turn, note, character)
    return show(turn, f"id:{note.id}"), entry


def make_known(turn: Turn, note: Revealable, character: Character | None) -> Entry:
    """Revealing again sends the text that an outline has brought since."""
    if not character:
        turn.require_whole_table()
    has_it = note.is_known_to(character) if character else note.known_to_all
    if has_it and note.as_revealed is None:
        raise Refusal(f"{character.name if character else 'Everyone'} has that already.")
    turn.store.notes.save(replace(note, as_revealed=None))
    moves = [] if has_it else [Knowledge(note.id, character.id if character else None, True)]
    return turn.log(
        events.Noted("note_revealed", note.title), character, *moves, secret=character is not None
    )


def suggest(turn: Turn, typed: str, kinds: Collection[str] = ()) -> list[Suggestion]:
    notes = [note for note in everything(turn).notes if not kinds or note.kind in kinds]
    labelled = reversed(list(zip(_labels(notes), notes, strict=True)))
    return [Suggestion(label, f"id:{note.id}") for label, note in labelled if matches(typed, label)]


def _labels(notes: Sequence[Note]) -> list[str]:
    return names.told_apart(f"{note.title} ({note.kind})" for note in notes)


def find(notes: Sequence[N], typed: str, what: str, doing: str = "") -> N:
    """`doing` is the verb to ask with, where a fragment of a title is too little to act on."""
    note_id, labelled = who.id_in(typed), zip(_labels(notes), notes, strict=True)
    picked = [note for label, note in labelled if note.id == note_id or fold(label) == fold(typed)]
    found = names.Match(picked, True) if picked or note_id else names.match(typed, notes, matches)
    if not found.fits:
        raise Refusal(
            f"That {what} is gone." if note_id else f"There is no {what} called “{typed}”.", "/prep list"
        )
    if not (note := found.only):
        raise Refusal(f"More than one {what} fits “{typed}”. Pick one of the suggestions.")
    if doing and not found.whole:
        raise names.Question(f"{doing} the {note.kind} “{note.title}”?", "note", (doing, f"id:{note.id}"))
    return note


def _edited(prep: Prep, note: Note, changes: Edit) -> Note:
    for field, kind in _ONLY_FOR.items():
        if getattr(changes, field) is not None and note.kind != kind:
            raise Refusal(
                f"“{field}” goes with a note of the kind {kind}, and this one's kind is {note.kind}."
            )
    if changes.scene is not None:
        if note.kind == "scene":
            raise Refusal("A scene does not belong to another. Name that one among its ways forward.")
        unset = fold(changes.scene) == "none"
        note = replace(note, scene_id=None if unset else find(prep.of_type(Scene), changes.scene, "scene").id)
    if isinstance(note, Revealable) and changes.text not in (None, note.text):
        note = replace(note, as_revealed=None)
    given: dict[str, Any] = asdict(changes) | {
        "scene": None,
        "ways": None if changes.ways is None else read_ways(changes.ways),
    }
    return replace(note, **{name: value for name, value in given.items() if value is not None})
