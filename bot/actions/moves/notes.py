"""Moves on prep: notes, who knows them, and clocks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, either, no_cards, no_counts
from core import gate, limits
from core.phrases import Phrase, tr
from core.records.copies import EVERYONE, Copy
from core.records.log import Entry
from core.records.moves import Knowledge, NoteMove, Tick
from core.records.prep import Clock, History, Keepsake, Note, Revealable, for_the_log
from core.refusal import Refusal
from core.text import fold
from core.tracks import Counted

_CHANGED = Phrase("That note has been removed, brought back or sent again since.")


def removal(ledger: Ledger, note: Note) -> NoteMove:
    """The move that removes a note. Removing a scene leaves its clues."""
    return NoteMove(for_the_log(note), False, tuple(ledger.store.notes.members_of(note.id)))


def as_journals_have_it(ledger: Ledger, note: Note) -> Note:
    """A note that is coming back. Who knows it may have changed while it was away."""
    if not isinstance(note, Revealable):
        return note
    if isinstance(keepsake := ledger.store.notes.get(note.id), Keepsake):
        awaited = {holder: copy for holder, copy in note.held.items() if copy.is_awaited}
        note = note.held_as(awaited | keepsake.held)
    return note.only_among(ledger.store.characters.get)


def _move_note(ledger: Ledger, move: NoteMove) -> None:
    store = ledger.store
    if move.present:
        limits.at_most(store.notes.count() + 1, limits.NOTES, "The limit is {most:,} notes a party.")
        store.notes.save(move.note)
        store.notes.put_in(move.note.id, move.members)
    else:
        store.notes.remove(move.note)


def _reverse_note(ledger: Ledger, move: NoteMove, entry: Entry) -> Inverse:
    notes, note = ledger.store.notes, move.note
    if move.present:
        stands = notes.standing(note.id)
        return Inverse([removal(ledger, stands)]) if stands else Inverse(stays=_CHANGED())
    note = as_journals_have_it(ledger, note)
    if isinstance(note, History) and note.item_id:
        note = _on_its_item(ledger, note)
    note = replace(note, scene_id=note.scene_id if notes.get(note.scene_id) else None)
    strays = tuple(filter(set(notes.members_of(None)).__contains__, move.members))
    return either(not notes.standing(note.id), NoteMove(note, True, strays), _CHANGED())


def _on_its_item(ledger: Ledger, history: History) -> History:
    """The stack that it was on or, if that has moved, the party's only one of that name."""
    items = ledger.store.items
    stacks = list(filter(None, [items.get(history.item_id)])) or [
        each for each in items.all() if fold(each.name) == fold(history.title)
    ]
    if len(stacks) != 1:
        raise Refusal(
            tr(
                "“{title}” is gone, or is now in several bags, so its history has nothing to return to.",
                title=history.title,
            ),
            "/prep lore",
        )
    taken = {each.place for each in ledger.store.notes.histories_of(stacks[0].id)}
    if (place := next((each for each in range(stacks[0].quantity) if each not in taken), None)) is None:
        raise Refusal(
            tr("“{title}” has another history now. Remove that one first.", title=history.title),
            "/prep remove",
        )
    return replace(history, item_id=stacks[0].id, place=place)


def _bar_of_a_note(ledger: Ledger, move: NoteMove) -> None:
    ledger.touch_clocks([move.note])


def _clock_of_a_note(move: NoteMove) -> Iterable[Counted]:
    """A step of a clock may have been undone while the clock was gone."""
    return [Counted(move.note.id, "clock")] if isinstance(move.note, Clock) else []


def _learn(ledger: Ledger, move: Knowledge) -> None:
    store = ledger.store
    if not isinstance(note := store.notes.get(move.note_id), Revealable):
        raise ValueError("a move names a note that cannot be known")
    held, holder = note.held, move.knower_id or EVERYONE
    if move.known:
        note = note if note.is_revealed else replace(note, found_in=ledger.scene_id)
        held[holder] = move.copy or _as_sent_before_copies(note)
    else:
        held.pop(holder, None)
    store.notes.save(note.held_as(held))


def _as_sent_before_copies(note: Revealable) -> Copy:
    """An old entry says only that a note was revealed, so its GM is redoing that with today's words."""
    return Copy(
        gate.bare_prose(note.title) or gate.chosen("A note"), gate.bare_prose(note.text), note.version
    )


def _reverse_learning(ledger: Ledger, move: Knowledge, entry: Entry) -> Inverse:
    note = ledger.store.notes.get(move.note_id)
    if not isinstance(note, Revealable) or (
        move.knower_id and not ledger.store.characters.get(move.knower_id)
    ):
        return Inverse(stays=_CHANGED())
    present = note.held.get(move.knower_id or EVERYONE)
    if move.had:
        return either(present == move.copy, replace(move, copy=move.had, had=move.copy), _CHANGED())
    return Inverse([replace(move, known=not move.known, copy=present or move.copy)])


def _tick(ledger: Ledger, move: Tick) -> None:
    if not isinstance(clock := ledger.store.notes.get(move.note_id), Clock):
        raise ValueError("a move names a note that is no clock")
    shown = clock.shown if move.shown is None else move.shown
    ledger.store.notes.save(replace(clock.after(move.ticks), shown=shown))


def _reverse_tick(ledger: Ledger, move: Tick, entry: Entry) -> Inverse:
    """The opposite of a tick takes no step back, since its clock is replayed without it."""
    opposite = Tick(move.note_id, 0, None if move.shown is None else not move.shown)
    clock = ledger.store.notes.get(move.note_id)
    if opposite.shown and isinstance(clock, Clock) and clock.shown:
        raise Refusal(tr("That clock has been shown again since."))
    # Whoever saw a roll is told of its void, and must not hear of a hidden clock that it moved.
    stays = "" if entry.event.kind in ("consequence", "void") else tr("That clock has been removed since.")
    return either(clock, opposite, stays)


def _its_bar(ledger: Ledger, move: Tick) -> None:
    ledger.touch("clock", move.note_id)


def _its_clock(move: Tick) -> Iterable[Counted]:
    return [Counted(move.note_id, "clock")]


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    NoteMove: Behaviour(_move_note, _reverse_note, _bar_of_a_note, _clock_of_a_note),
    Knowledge: Behaviour(_learn, _reverse_learning, no_cards, no_counts),
    Tick: Behaviour(_tick, _reverse_tick, _its_bar, _its_clock),
}
