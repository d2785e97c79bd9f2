"""Carrying out a bundle whose change is in the log, a few rows at a time. Any other bundle is deleted."""

import sqlite3
import time

from bot.actions import counting
from bot.actions.ledger import Ledger
from bot.actions.moves import behaviour_of
from bot.store.bundles import Bundles, Waiting
from bot.store.parties import Parties, Seat
from bot.store.records import STEP_SECONDS
from core import limits
from core.records.moves import SheetMove


class Unsettled(Exception):
    """A party has a bundle due. The arguments are the party's id and the bundle's."""


def settle_some(party_id: int, bundle_id: int, connection: sqlite3.Connection) -> bool:
    """One step, short enough to hold up no other table. Returns whether more are needed."""
    bundles, parties = Bundles(connection, party_id), Parties(connection)
    is_due, deadline = parties.due_bundle(party_id) == bundle_id, time.monotonic() + STEP_SECONDS
    ledger = Ledger(connection, None, ())
    if is_due:
        ledger.sit(Seat("", party_id, parties.get(party_id), linked=False))
    while waiting := bundles.next_waiting(bundle_id):
        if is_due:
            _carry_out(ledger, waiting)
            bundles.delete(waiting.row_id)
        else:
            bundles.delete_last(bundle_id)
        if time.monotonic() > deadline:
            return True
    if is_due:
        parties.make_due(party_id, 0)
    return False


def _carry_out(ledger: Ledger, waiting: Waiting) -> None:
    _, role, record = waiting
    if role == "save":
        ledger.store.notes.save(record)
    elif role == "remove":
        ledger.store.notes.remove(record)
    elif role == "count":
        counting.replay(ledger, [record.count], record.since)
    else:
        behaviour = behaviour_of(record)
        behaviour.make(ledger, record)
        if isinstance(record, SheetMove):
            # Only the new sheet's counts are wanted, since the action has corrected the cards.
            counting.replay(ledger, behaviour.replay(record), since=limits.LARGEST_COUNT)
