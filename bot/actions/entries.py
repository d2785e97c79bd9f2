"""An entry of the log, with what its card needs."""

from bot.actions.turn import Turn
from core.records import events
from core.records.log import Entry, EntryReport, Seen
from core.records.moves import Knowledge
from core.records.prep import Revealable


def report(turn: Turn, entry: Entry) -> EntryReport:
    to_all = (
        move for move in entry.changes if isinstance(move, Knowledge) and move.known and not move.knower_id
    )
    note = next((turn.store.notes.get(move.note_id) for move in to_all), None)
    is_shown = entry.event.kind == "note_revealed" and not entry.voided
    revealed = note.for_players() if is_shown and isinstance(note, Revealable) else None
    consequences = turn.store.log.consequences_of([entry])
    return EntryReport(turn.party, Seen.of(entry), peril_reason(turn, entry), consequences, revealed)


def peril_reason(turn: Turn, roll: Entry) -> str:
    """What threatened the party when a roll was made, whatever does now."""
    declaration = turn.store.log.latest_of(events.PERILS, roll.id) if roll.roll and roll.roll.peril else None
    event = declaration.event if declaration else None
    return event.reason if isinstance(event, events.Declared) and event.kind == "peril_on" else ""


def seen(turn: Turn, entry_id: int | None) -> Seen | None:
    return Seen.of(entry) if entry_id and (entry := turn.store.log.get(entry_id)) else None
