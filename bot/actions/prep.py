"""The GM's notes, and the journals that they are revealed into."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.actions import who
from bot.actions.turn import Turn, found
from core import limits
from core.party import Character
from core.prep import REVEALABLE, Note, Pace, Prep, WrittenKind, read_ways
from core.reading import names
from core.refusal import Refusal
from core.reports import Journal, NoteReport, Suggestion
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
    return Prep(tuple(turn.store.notes.all()), knowers)


def show(turn: Turn, typed: str, doing: str = "") -> NoteReport:
    prep = everything(turn)
    return NoteReport(_find(prep.notes, typed, "note", doing), prep)


def add(turn: Turn, kind: WrittenKind, title: str, changes: Edit) -> NoteReport:
    return keep(turn, _edited(everything(turn), Note(id=0, kind=kind, title=title), changes))


def edit(turn: Turn, typed: str, changes: Edit) -> NoteReport:
    overwrites = any(each is not None for each in (changes.title, changes.text, changes.ways, changes.reason))
    report = show(turn, typed, "Change" * overwrites)
    return keep(turn, _edited(report.prep, report.note, changes))


def keep(turn: Turn, note: Note) -> NoteReport:
    """A note with the id 0 is new."""
    notes = turn.store.notes
    if not note.id:
        limits.at_most(notes.count() + 1, limits.NOTES, "notes a party")
    return NoteReport(notes.save(replace(note, id=note.id or notes.new_id())), everything(turn))


def remove(turn: Turn, typed: str) -> NoteReport:
    """A scene's clues stay."""
    report = show(turn, typed, "Remove")
    turn.store.notes.delete(report.note.id)
    for note in report.prep.notes:
        if note.scene_id == report.note.id:
            turn.store.notes.save(replace(note, scene_id=None))
    return report


def reveal(turn: Turn, typed: str, name: str | None) -> tuple[NoteReport, Character | None]:
    """To one character, or to all when nobody is named."""
    prep = everything(turn)
    note = _find([note for note in prep.notes if note.kind in REVEALABLE], typed, "clue or handout", "Reveal")
    if who.means_everyone(name):
        turn.require_whole_table()
        if note.known_to_all:
            raise Refusal("Everyone has that already.")
        turn.log("note_revealed", text=note.title)
        return keep(turn, replace(note, known_to_all=True)), None
    character = who.find(turn, name, turn.store.characters.of_players(), asking="who")
    if note.is_known_to(character):
        raise Refusal(f"{character.name} has that already.")
    turn.record(replace(turn.entry("note_revealed", character, note.title), audience="gm"))
    return keep(turn, replace(note, known_by=(*note.known_by, character.id))), character


def journal(turn: Turn, name: str | None) -> Journal:
    return _journal(turn, who.find_controlled(turn, name))


def journal_again(turn: Turn, character_id: int) -> Journal:
    character = who.by_id(turn, character_id)
    who.require_control(turn, character)
    return _journal(turn, character)


def journal_entry(turn: Turn, character_id: int, note_id: int) -> Note:
    notes = journal_again(turn, character_id).notes
    return found(next((note for note in notes if note.id == note_id), None), "entry")


def suggest(turn: Turn, typed: str, kinds: Collection[str] = ()) -> list[Suggestion]:
    notes = [note for note in everything(turn).notes if not kinds or note.kind in kinds]
    labelled = reversed(list(zip(_labels(notes), notes, strict=True)))
    return [Suggestion(label, f"id:{note.id}") for label, note in labelled if matches(typed, label)]


def _journal(turn: Turn, character: Character) -> Journal:
    notes = reversed(turn.store.notes.all())
    return Journal(character, tuple(note for note in notes if note.is_known_to(character)))


def _labels(notes: Sequence[Note]) -> list[str]:
    return names.told_apart(f"{note.title} ({note.kind})" for note in notes)


def _find(notes: Sequence[Note], typed: str, what: str, doing: str = "") -> Note:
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
        note = replace(
            note, scene_id=None if unset else _find(prep.of_kind("scene"), changes.scene, "scene").id
        )
    return replace(
        note,
        title=changes.title or note.title,
        text=note.text if changes.text is None else changes.text,
        pace=changes.pace or note.pace,
        played=note.played if changes.played is None else changes.played,
        ways=note.ways if changes.ways is None else read_ways(changes.ways),
        reason=note.reason if changes.reason is None else changes.reason,
    )
