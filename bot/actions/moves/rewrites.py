"""The moves of an outline, which change many notes and sheets at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.actions import large_changes
from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, no_cards, no_counts, stored
from bot.actions.moves.notes import as_journals_have_it
from bot.actions.moves.sheets import reverse_writing
from bot.store.bundles import LargeChange
from core.phrases import tr
from core.records.log import Entry
from core.records.moves import Rewrite, SheetMove, Unwriting
from core.records.prep import Clock, History, Note, Revealable, Scene, for_the_log, rewritten
from core.refusal import Refusal
from core.text import fold, shortened

_TITLES_TOLD = 800


def _rewrite(ledger: Ledger, move: Rewrite | Unwriting) -> None:
    ledger.bundle_id = move.bundle_id


def _reverse_rewrite(ledger: Ledger, move: Rewrite | Unwriting, entry: Entry) -> Inverse:
    ready = large_changes.worked_out(ledger, _reversal, move, entry)
    return Inverse([ready.move] if ready.move.bundle_id else [], ready.outcome)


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
    return Rewrite(undone, tuple(note for note in first.replaced if note.id in ids), move.sheets)


def _reversal(ledger: Ledger, logged: Rewrite | Unwriting, entry: Entry) -> LargeChange[str]:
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
    inverses = [reverse_writing(ledger, each, entry) for each in move.sheets]
    sheets = tuple(each for inverse in inverses for each in inverse.moves if isinstance(each, SheetMove))
    stays = "\n".join(dict.fromkeys(filter(None, [stays, *(each.stays for each in inverses)])))
    change = Rewrite(tuple(undone), tuple(restored), sheets)
    return LargeChange(stays, change, Unwriting(entry.id, ids, played, sheets))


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
    note = as_journals_have_it(ledger, note)
    is_adrift = isinstance(note, History) and not ledger.store.items.get(note.item_id)
    return replace(note, item_id=None) if isinstance(note, History) and is_adrift else note


# Their cards are noted, and their counts replayed, as they are worked out and settled.
BEHAVIOURS: dict[type, Behaviour[Any]] = dict.fromkeys(
    (Rewrite, Unwriting), Behaviour(_rewrite, _reverse_rewrite, no_cards, no_counts)
)
