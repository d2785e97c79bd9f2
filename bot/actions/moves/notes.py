"""Moves on prep: notes, who knows them, and clocks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from bot.actions import rewriting
from bot.actions.counting import Counted
from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, either, no_cards, no_counts, stored
from core import gate, limits
from core.phrases import Phrase, tr
from core.records.copies import EVERYONE, Copy
from core.records.log import Entry
from core.records.moves import Knowledge, NoteMove, Rewrite, Tick, Unwriting
from core.records.prep import Clock, History, Keepsake, Note, Revealable, Scene, for_the_log, rewritten
from core.refusal import Refusal
from core.text import fold, shortened

_CHANGED = Phrase("That note has been removed, brought back or sent again since.")
_TITLES_TOLD = 800


def removal(ledger: Ledger, note: Note) -> NoteMove:
    """The move that removes a note. Removing a scene leaves its clues."""
    return NoteMove(for_the_log(note), False, tuple(ledger.store.notes.members_of(note.id)))


def _rewrite(ledger: Ledger, move: Rewrite | Unwriting) -> None:
    ledger.store.bundles.make_due(move.bundle_id)


def _reverse_rewrite(ledger: Ledger, move: Rewrite | Unwriting, entry: Entry) -> Inverse:
    plan = rewriting.planned(ledger, _plan_to_reverse, move, entry)
    return Inverse([plan.move] if plan.move.bundle_id else [], plan.outcome)


def _as_made(ledger: Ledger, move: Rewrite | Unwriting) -> Rewrite:
    """The change that a move made, with its notes."""
    move = ledger.store.bundles.whole(move)
    if isinstance(move, Rewrite):
        return move
    changes = stored(ledger.store.log.get(move.entry_id)).changes
    first = ledger.store.bundles.whole(
        stored(next((each for each in changes if isinstance(each, Rewrite)), None))
    )
    ids, played = set(move.note_ids), {note.id: note for note in move.replaced}
    undone = tuple(played.get(note.id, note) for note in first.written if note.id in ids)
    return Rewrite(undone, tuple(note for note in first.replaced if note.id in ids))


def _plan_to_reverse(ledger: Ledger, logged: Rewrite | Unwriting, entry: Entry) -> rewriting.Plan[str]:
    """What play did to a note stays. So does a note that was edited since, or that players have met."""
    notes, move = ledger.store.notes, _as_made(ledger, logged)
    earlier = {note.id: note for note in move.replaced}
    undone: list[Note] = []
    restored: list[Note] = []
    kept: list[Note] = []
    for note in move.written:
        before, now = earlier.pop(note.id, None), notes.standing(note.id)
        is_known = (isinstance(now, Revealable) and now.is_revealed) or (isinstance(now, Clock) and now.shown)
        is_in_play = is_known or (isinstance(now, Scene) and any(cue.sent for cue in now.cues))
        if not now or rewritten(now, note) != now or (is_in_play and not before):
            kept += [note] * bool(now)
            continue
        undone.append(now)
        restored += [rewritten(now, before)] if before else []
    returning = [note for note in earlier.values() if not notes.standing(note.id)]
    _require_not_imported_again(ledger, returning, entry.id)
    restored += (_as_it_can_be(ledger, note) for note in returning)
    titles = shortened(", ".join(note.title for note in kept), _TITLES_TOLD)
    stays = (
        tr("Edited, revealed or played since, and left as they are: {titles}.", titles=titles) if kept else ""
    )
    written = {note.id: note for note in move.written}
    # Bringing something back is never itself undone, so its entry needs none of the notes.
    played = tuple(
        for_the_log(each) for each in undone if entry.event.kind != "void" and each != written[each.id]
    )
    ids = tuple(dict.fromkeys(note.id for note in (*undone, *restored)))
    return rewriting.Plan(Rewrite(tuple(undone), tuple(restored)), Unwriting(entry.id, ids, played), stays)


def _require_not_imported_again(ledger: Ledger, returning: Sequence[Note], gone_at: int) -> None:
    adventures: dict[tuple[str, str], str] = {
        (note.kind, fold(note.title)): note.adventure for note in returning
    }
    newest = max([gone_at, *(note.id for note in returning)])
    for heading in ledger.store.notes.headings() if returning else ():
        adventure = adventures.get((heading.kind, fold(heading.title)))
        if (
            adventure is not None
            and heading.id > newest
            and stored(ledger.store.notes.get(heading.id)).adventure == adventure
        ):
            raise Refusal(
                tr("“{title}” has been imported again since, so that would double it.", title=heading.title)
            )


def _as_it_can_be(ledger: Ledger, note: Note) -> Note:
    """Its item may have gone while it was away."""
    note = _as_journals_have_it(ledger, note)
    is_adrift = isinstance(note, History) and not ledger.store.items.get(note.item_id)
    return replace(note, item_id=None) if isinstance(note, History) and is_adrift else note


def _as_journals_have_it(ledger: Ledger, note: Note) -> Note:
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
        for member in filter(None, map(store.notes.standing, move.members)):
            store.notes.save(replace(member, scene_id=move.note.id))
    else:
        store.notes.remove(move.note)


def _reverse_note(ledger: Ledger, move: NoteMove, entry: Entry) -> Inverse:
    notes, note = ledger.store.notes, move.note
    if move.present:
        stands = notes.standing(note.id)
        return Inverse([removal(ledger, stands)]) if stands else Inverse(stays=_CHANGED())
    note = _as_journals_have_it(ledger, note)
    if isinstance(note, History) and note.item_id:
        note = _on_its_item(ledger, note)
    note = replace(note, scene_id=note.scene_id if notes.get(note.scene_id) else None)
    strays = tuple(each.id for each in filter(None, map(notes.standing, move.members)) if not each.scene_id)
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
    # Whoever saw a roll is told of its void, and must not hear of a hidden clock that it moved.
    stays = "" if entry.event.kind in ("consequence", "void") else tr("That clock has been removed since.")
    return either(ledger.store.notes.get(move.note_id), opposite, stays)


def _its_bar(ledger: Ledger, move: Tick) -> None:
    ledger.touch("clock", move.note_id)


def _its_clock(move: Tick) -> Iterable[Counted]:
    return [Counted(move.note_id, "clock")]


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    # Planning either has noted the clocks' cards, and replayed the clocks.
    Rewrite: Behaviour(_rewrite, _reverse_rewrite, no_cards, no_counts),
    Unwriting: Behaviour(_rewrite, _reverse_rewrite, no_cards, no_counts),
    NoteMove: Behaviour(_move_note, _reverse_note, _bar_of_a_note, _clock_of_a_note),
    Knowledge: Behaviour(_learn, _reverse_learning, no_cards, no_counts),
    Tick: Behaviour(_tick, _reverse_tick, _its_bar, _its_clock),
}
