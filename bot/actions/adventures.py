"""An adventure as one thing: its contents, its ready-made characters, and removing it."""

import re
from dataclasses import replace
from itertools import islice

from bot.actions import large_changes, npcs, prep
from bot.actions.turn import Turn, found
from bot.store.bundles import LargeChange
from core.gate import Public
from core.phrases import tr
from core.reading import names
from core.records import events
from core.records.adventures import Prep
from core.records.contents import Contents, Paragraph, paragraphs
from core.records.copies import Wording
from core.records.log import Entry
from core.records.moves import Retirement, Rewrite
from core.records.prep import Note, NpcNote, Pregenerated, for_the_log
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.text import fold, matches

_WHOLE = "adventure:"


def contents(turn: Turn, note_id: int) -> Contents:
    notes = prep.everything(turn)
    return Contents.of(notes, found(notes.by_id.get(note_id)))


def parts(turn: Turn, note_id: int) -> tuple[Note, list[Paragraph]]:
    notes = prep.everything(turn)
    note = found(notes.by_id.get(note_id))
    return note, paragraphs(notes, note)


def suggest(turn: Turn, typed: str) -> list[Suggestion]:
    turn.require_gm()
    labelled = ((_label(title), note_id) for title, note_id in turn.store.notes.adventures().items())
    return [Suggestion(label, f"{_WHOLE}{note_id}") for label, note_id in labelled if matches(typed, label)]


def _label(title: str) -> str:
    return tr("{title} (whole adventure)", title=title)


def named(turn: Turn, typed: str) -> int:
    """The id of a note of the adventure that `typed` stands for, or 0 if it stands for none."""
    turn.require_gm()
    if re.fullmatch(rf"{_WHOLE}[0-9]{{1,15}}", typed):
        return int(typed.removeprefix(_WHOLE))
    for title, note_id in turn.store.notes.adventures().items():
        if fold(typed) == fold(_label(title)):
            return note_id
        if fold(typed) == fold(title):
            namesakes = (each for each in turn.store.notes.headings() if fold(each.title) == fold(title))
            raise names.Question(
                tr("Remove all of the adventure “{title}”?", title=title),
                "note",
                (tr("Remove the adventure"), f"{_WHOLE}{note_id}"),
                *((tr("Only the note of that title"), f"id:{each.id}") for each in islice(namesakes, 1)),
            )
    return 0


def remove(turn: Turn, note_id: int, only_dropped: bool) -> Entry:
    """Remove a note's adventure, or what its file no longer has. What the party is using stays."""
    turn.require_gm()
    ready = large_changes.worked_out(turn, _removal, note_id, only_dropped)
    event, unnoted = ready.outcome
    return turn.log(event, None, ready.move, *_retirements(turn, unnoted), secret=True)


def _removal(turn: Turn, note_id: int, only_dropped: bool) -> LargeChange[tuple[events.Tidied, set[str]]]:
    """Its outcome includes the folded names of the NPCs who will have no note left."""
    notes, adventure = _of(turn, note_id)
    chosen = notes.dropped_from(adventure) if only_dropped else notes.of_adventure(adventure)
    stored = [each for each in chosen if turn.store.notes.standing(each.id)]
    going = {each.id: each for each in stored if not _is_in_use(each)}
    if not going and not (only_dropped and stored):
        raise Refusal(tr("There is nothing of that left to remove."))
    staying = [
        each for each in notes.notes if each.id not in going and (each in stored or each.scene_id in going)
    ]
    loosened = (
        replace(each, scene_id=None, adventure="" if each in stored else each.adventure, absence=None)
        for each in staying
    )
    change = Rewrite(tuple(map(for_the_log, (*going.values(), *staying))), tuple(map(for_the_log, loosened)))
    noted = notes.of_type(NpcNote)
    unnoted = {fold(each.title) for each in noted} - {
        fold(each.title) for each in noted if each.id not in going
    }
    return LargeChange((events.Tidied("notes_removed", adventure, len(going)), unnoted), change, change)


def _is_in_use(note: Note) -> bool:
    """A recipe that has been taught, or the history of an item that has come into play."""
    return (note.kind == "recipe" and not note.held_back) or (note.kind == "lore" and bool(note.item_id))


def _retirements(turn: Turn, unnoted: set[str]) -> list[Retirement]:
    """An NPC goes with the last note on them, unless they are in the fight."""
    leaving = (each for each in turn.store.characters.npcs() if fold(each.name) in unnoted)
    return npcs.retirements_with_their_notes(
        turn, (each for each in leaving if not turn.store.fights.holding(each.id))
    )


def keep_dropped(turn: Turn, note_id: int) -> Entry:
    """What the file no longer has goes back on the route, as it should when an adventure comes in parts."""
    turn.require_gm()
    ready = large_changes.worked_out(turn, _keeping, note_id)
    return turn.log(ready.outcome, None, ready.move, secret=True)


def _keeping(turn: Turn, note_id: int) -> LargeChange[events.Tidied]:
    notes, adventure = _of(turn, note_id)
    if not (dropped := [for_the_log(each) for each in notes.dropped_from(adventure)]):
        raise Refusal(tr("That has been kept or removed already."))
    change = Rewrite(tuple(dropped), tuple(replace(each, absence="kept") for each in dropped))
    return LargeChange(events.Tidied("notes_kept", adventure, len(dropped)), change, change)


def _of(turn: Turn, note_id: int) -> tuple[Prep, str]:
    notes = prep.everything(turn)
    return notes, notes.adventure_of(found(notes.by_id.get(note_id)))


def offer_all(turn: Turn, note_id: int) -> tuple[list[Pregenerated], list[Pregenerated]]:
    """Offer the ready-made characters of a note's adventure. Returns them, and those still to check."""
    turn.require_gm()
    ready = large_changes.worked_out(turn, _offering, note_id)
    turn.make(ready.move)
    return ready.outcome


def _offering(turn: Turn, note_id: int) -> LargeChange[tuple[list[Pregenerated], list[Pregenerated]]]:
    adventure = prep.show(turn, f"id:{note_id}").note.adventure
    held = [
        (each, each.screening) for each in turn.store.notes.ready_made() if each.is_held_back_in(adventure)
    ]
    offered = [_offered(each, words.passed) for each, words in held if not words.is_to_check]
    to_check = [each for each, words in held if words.is_to_check]
    return LargeChange((offered, to_check), Rewrite((), tuple(offered)))


def character(turn: Turn, note_id: int) -> Pregenerated:
    turn.require_gm()
    note = turn.store.notes.get(note_id)
    return found(note if isinstance(note, Pregenerated) else None)


def offer(
    turn: Turn, note_id: int, instead: Wording | None = None, long_texts: tuple[Public, Public] | None = None
) -> Pregenerated:
    """Offer a ready-made character to the players.

    `instead` is a name and concept as a GM trimmed them, and `long_texts` a sheet and background.
    """
    note = character(turn, note_id)
    turn.store.notes.save(note := _offered(note, instead or note.screening.passed, long_texts))
    return note


def _offered(
    note: Pregenerated, words: Wording, long_texts: tuple[Public, Public] | None = None
) -> Pregenerated:
    return replace(note, held_back=False, offered_as=words, offered_with=long_texts)


def withdraw(turn: Turn, note_id: int) -> None:
    turn.store.notes.save(
        replace(character(turn, note_id), held_back=True, offered_as=None, offered_with=None)
    )
