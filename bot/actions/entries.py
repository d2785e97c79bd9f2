"""An entry of the log, with what its card needs."""

from bot.actions import deeds, reversals
from bot.actions.fights import front
from bot.actions.turn import Turn
from core.records import events
from core.records.copies import EVERYONE
from core.records.journals import Learnt
from core.records.log import Entry, EntryReport, Seen
from core.records.moves import Knowledge
from core.records.prep import Revealable
from core.records.subjects import Subject

_PURCHASES_SHOWN = 5


def report(turn: Turn, entry: Entry) -> EntryReport:
    purchases = turn.store.log.purchases_at(entry.id, _PURCHASES_SHOWN) if entry.event.kind == "shop" else []
    ahead = front.ahead_of(turn, Subject("entry", entry.id))
    return EntryReport(
        turn.party,
        Seen.of(entry),
        peril_reason(turn, entry),
        turn.store.log.consequences_of([entry]),
        _revealed(turn, entry),
        tuple(reversed(purchases)),
        ahead,
        # Only the newest card is kept up to date with how everybody stands.
        None if entry.voided else reversals.report(turn, entry, with_figures=ahead is not None),
        deeds.report(turn, entry),
    )


def _revealed(turn: Turn, entry: Entry) -> Learnt | None:
    """What an entry showed of a note to all who were there."""
    for move in entry.changes if entry.event.kind == "note_revealed" and not entry.voided else ():
        if isinstance(move, Knowledge) and entry.audience != "gm":
            note = turn.store.notes.get(move.note_id)
            if isinstance(note, Revealable) and (copy := move.copy or note.copy_of(EVERYONE)):
                return Learnt(note.id, note.kind, copy.title, copy.text, pictures=copy.pictures)
    return None


def peril_reason(turn: Turn, roll: Entry) -> str:
    """What threatened the party when a roll was made, whatever does now."""
    declaration = turn.store.log.latest_of(events.PERILS, roll.id) if roll.roll and roll.roll.peril else None
    event = declaration.event if declaration and declaration.place in ("", roll.place) else None
    return event.reason if isinstance(event, events.Declared) and event.kind == "peril_on" else ""
