"""Carrying out a bundle whose change is in the log, a few rows at a time. Any other bundle is deleted."""

import logging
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
from core.refusal import Refusal

log = logging.getLogger(__name__)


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
            try:
                _carry_out(ledger, waiting)
            except (Refusal, ValueError, sqlite3.IntegrityError) as error:
                # An edited export can cause this, and trying again would shut the party out for good.
                log.error("One part of a large change could not be made: %s", type(error).__name__)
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
        # The action did not know of the cards that this corrects.
        ledger.store.messages.redraw_later(*ledger.changed)
    else:
        behaviour = behaviour_of(record)
        behaviour.make(ledger, record)
        if isinstance(record, SheetMove):
            # A sheet may gain a track that has been spent from. No earlier card is concerned.
            counting.replay(ledger, behaviour.replay(record), since=limits.LARGEST_COUNT)
