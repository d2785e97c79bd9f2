"""The GM's notes: writing, finding and revealing them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from operator import attrgetter
from typing import Any, cast

from bot.actions import npcs, sheets, who
from bot.actions.moves.notes import removal
from bot.actions.turn import Turn
from core import limits, marks
from core.gate import NOTHING
from core.phrases import Phrase, tr
from core.reading import names
from core.records import events, illustrations
from core.records.adventures import NoteReport, Prep
from core.records.copies import EVERYONE, Copy, Wording
from core.records.log import Entry
from core.records.moves import Knowledge, Move
from core.records.party import Listed
from core.records.prep import (
    REVEALABLE,
    Clock,
    Heading,
    Note,
    Pace,
    Pregenerated,
    Revealable,
    Scene,
    WrittenKind,
    as_in_its_form,
    read_ways,
)
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.text import fold, matches

_ONLY_FOR = {"pace": "scene", "played": "scene", "ways": "scene", "reason": "npc"}

_NO_SUCH = {
    "note": Phrase("There is no note called “{typed}”."),
    "scene": Phrase("There is no scene called “{typed}”."),
    "clue": Phrase("There is no clue or handout called “{typed}”."),
}
_ASKING = {
    "change": (Phrase("Change “{title}”?"), Phrase("Change")),
    "remove": (Phrase("Remove “{title}”?"), Phrase("Remove")),
    "reveal": (Phrase("Reveal “{title}”?"), Phrase("Reveal")),
}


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
    """All of the prep, for reading. It is too much for a change, which goes by headings."""
    turn.require_gm()
    notes = turn.store.notes.in_the_prep()
    blanks = map(npcs.blank_note, npcs.without_a_note(turn))
    return Prep(tuple(sorted([*notes, *blanks], key=attrgetter("id"))), _players(turn), turn.group)


def _players(turn: Turn) -> dict[int, str]:
    return {character.id: character.name for character in turn.store.characters.of_players()}


def _headings(turn: Turn, kinds: Collection[str] = ()) -> list[Heading]:
    turn.require_gm()
    blanks = npcs.without_a_note(turn) if not kinds or "npc" in kinds else []
    return sorted([*turn.store.notes.headings(kinds), *blanks])


def _report(turn: Turn, note: Note) -> NoteReport:
    around = Prep(tuple(filter(None, [turn.store.notes.get(note.scene_id)])), _players(turn))
    return NoteReport(note, around, character=npcs.character_of(turn, note))


def show(turn: Turn, typed: str, doing: str = "") -> NoteReport:
    return _report(turn, find(turn, typed, doing=doing))


def _npcs_called(turn: Turn, title: str) -> list[Heading]:
    return [each for each in _headings(turn, ["npc"]) if fold(each.title) == fold(title)]


def add(turn: Turn, kind: WrittenKind, title: str, changes: Edit) -> NoteReport:
    turn.require_gm()
    if kind == "npc" and (namesakes := _npcs_called(turn, title)):
        # What is said of an NPC again adds to it.
        note = turn.store.notes.npc_called(title) or _whole(turn, namesakes[0])
        changes = replace(changes, text="\n\n".join(dict.fromkeys(filter(None, [note.text, changes.text]))))
        limits.at_most(
            len(changes.text or ""), limits.NOTE_LENGTH, "The limit is {most:,} characters a note."
        )
    else:
        blank = {"id": turn.store.notes.new_id(), "kind": kind, "title": title}
        blank |= {"public_title": ""} if kind == "scene" else {}
        note = turn.store.notes.codec.adapter.validate_python(blank)
    npcs.give_a_sheet(turn, note)
    return keep(turn, _edited(turn, note, changes))


def edit(turn: Turn, typed: str, changes: Edit, shown: int = 0) -> NoteReport:
    """Change a note. `shown` is the mark of the note that a form held."""
    overwrites = any(each is not None for each in (changes.title, changes.text, changes.ways, changes.reason))
    old = find(turn, typed, doing="change" if overwrites else "")
    if shown and not marks.fits(shown, as_in_its_form(old), released_plus=1):
        raise Refusal(
            tr("That note has changed since the form was opened, so nothing was saved. Open it again.")
        )
    note = _edited(turn, old, changes)
    if note.kind == "npc" and note.title != old.title:
        if fold(note.title) != fold(old.title) and _npcs_called(turn, note.title):
            raise Refusal(tr("There is already an NPC called “{title}” in your prep.", title=note.title))
        if character := npcs.character_of(turn, old):
            sheets.rename(turn, note.title, f"id:{character.id}")
    return keep(turn, note)


def keep(turn: Turn, note: Note) -> NoteReport:
    notes = turn.store.notes
    limits.at_most(
        notes.count() + (not notes.get(note.id)), limits.NOTES, "The limit is {most:,} notes a party."
    )
    turn.touch_clocks([note])
    return _report(turn, notes.save(note))


def remove(turn: Turn, typed: str) -> NoteReport:
    report = show(turn, typed, "remove")
    moves: list[Move] = [removal(turn, report.note)] if turn.store.notes.get(report.note.id) else []
    if report.character and not _npcs_called(turn, report.note.title)[1:]:
        moves += npcs.retirements_with_their_notes(turn, [report.character])
    turn.log(events.Noted("note_removed", report.note.title), None, *moves, secret=True)
    return report


def to_reveal(turn: Turn, typed: str, name: str | None) -> tuple[Revealable, int]:
    """The note, and the character who is to have it, or EVERYONE."""
    note = cast(Revealable, find(turn, typed, REVEALABLE, "reveal"))
    if who.means_everyone(name):
        return note, EVERYONE
    return note, who.find(turn, name, turn.store.characters.of_players(), asking="who").id


def revealable(turn: Turn, note_id: int) -> Revealable:
    return cast(Revealable, find(turn, f"id:{note_id}", REVEALABLE))


def make_known(turn: Turn, note_id: int, character: Listed | None, words: Wording) -> Entry:
    """Give a character, or everyone here, these words for a note, in place of any that they had."""
    note = revealable(turn, note_id)
    if not character:
        turn.require_a_table()
    pictures = illustrations.for_players(note.pictures)
    copy, held = Copy(words.title, words.text, note.version, pictures=pictures), note.held
    holders = [character.id] if character else list(dict.fromkeys([EVERYONE, *held]))
    if turn.party.groups and not character:
        holders = [each.id for each in who.players_here(turn)]
        others = (each for each in turn.store.characters.of_players() if each.id not in holders)
        if holders and all(note.copy_of(each.id) == copy for each in others):
            holders.append(EVERYONE)
    if not holders:
        raise Refusal(tr("Nobody's character is here."))
    # The same words, sent before marks changed, count as this copy.
    if (had := note.copy_of(holders[0])) and note.is_source_of(had):
        copy = replace(copy, version=had.version)
    if all(note.copy_of(each) == copy for each in holders):
        raise Refusal(
            tr("{name} has that already.", name=character.name)
            if character
            else tr("Everyone has that already.")
        )
    moves = [
        Knowledge(note.id, holder or None, True, copy, held.get(holder))
        for holder in holders
        if holder == holders[0] or held.get(holder) != copy
    ]
    return turn.log(
        events.Noted("note_revealed", copy.title), character, *moves, secret=character is not None
    )


def suggest(turn: Turn, typed: str, kinds: Collection[str] = ()) -> list[Suggestion]:
    notes = _headings(turn, kinds)
    labelled = reversed(list(zip(_labels(notes), notes, strict=True)))
    return [Suggestion(label, f"id:{note.id}") for label, note in labelled if matches(typed, label)]


def _labels(notes: Sequence[Heading]) -> list[str]:
    return names.told_apart(f"{note.title} ({note.kind})" for note in notes)


def _whole(turn: Turn, heading: Heading) -> Note:
    return turn.store.notes.get(heading.id) or npcs.blank_note(heading)


def find(turn: Turn, typed: str, kinds: Collection[str] = (), doing: str = "") -> Note:
    """The note with a typed title. With `doing`, a fragment of one is asked about before it is acted on."""
    notes, note_id, key = _headings(turn, kinds), who.id_in(typed), fold(typed)
    if note_id:
        picked = [note for note in notes if note.id == note_id]
    else:
        picked = [note for label, note in zip(_labels(notes), notes, strict=True) if fold(label) == key]
    match = names.Match(picked, True) if picked or note_id else names.match(typed, notes, matches)
    if note_id and not match.fits:
        raise Refusal(tr("That note is gone."), "/prep list")
    if not match.fits:
        raise Refusal(
            _NO_SUCH["scene" if "scene" in kinds else "clue" if kinds else "note"](typed=typed), "/prep list"
        )
    if not (note := match.only):
        raise Refusal(tr("More than one note fits “{typed}”. Pick one of the suggestions.", typed=typed))
    if doing and not match.whole:
        question, yes = _ASKING[doing]
        raise names.Question(question(title=note.title), "note", (yes(), f"id:{note.id}"))
    return _whole(turn, note)


def _edited(turn: Turn, note: Note, changes: Edit) -> Note:
    for field, kind in _ONLY_FOR.items():
        if getattr(changes, field) is not None and note.kind != kind:
            raise Refusal(
                tr(
                    "“{field}” goes with a note of the kind {kind}, and this one's kind is {own}.",
                    field=field,
                    kind=kind,
                    own=note.kind,
                )
            )
    if changes.scene is not None:
        if note.kind == "scene":
            raise Refusal(tr("A scene does not belong to another. Name that one among its ways forward."))
        unset = fold(changes.scene) == "none"
        note = replace(note, scene_id=None if unset else find(turn, changes.scene, ["scene"]).id)
    if isinstance(note, Revealable):
        note = note.with_copies()
    if isinstance(note, Scene) and changes.title not in (None, note.title):
        note = replace(note, public_title=note.title_for_players)
    if isinstance(note, Clock) and changes.title not in (None, note.title):
        note = replace(note, shown_as=NOTHING)
    if isinstance(note, Pregenerated) and changes.title not in (None, note.title):
        note = replace(note, held_back=True, offered_as=None)
    given: dict[str, Any] = asdict(changes) | {
        "scene": None,
        "ways": None if changes.ways is None else read_ways(changes.ways),
    }
    return replace(note, **{name: value for name, value in given.items() if value is not None})
