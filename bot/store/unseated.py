"""Parties that no channel plays in: those arriving from a file, and those on their way out.

Both are moved a few rows at a time, so that a large one never holds up other tables. What the table
sees changes in one small transaction, when its channels are pointed at the party or away from it.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from bot.store import bundles, database
from bot.store.parties import Parties
from bot.store.party_store import PartyStore
from bot.store.records import STEP_SECONDS, in_steps
from core.phrases import tr
from core.records.archive import Archive
from core.records.party import Party
from core.refusal import Refusal

_CONFIRM_WITHIN_SECONDS = 60 * 60
_NOW_WHOLE = "UPDATE imports SET is_whole = 1 WHERE party_id = ?"


Batch = tuple[str, bytes]
"""A table's name, and some of its rows packed, so that handing them from a worker costs the bot little."""


def batches(archive: Archive) -> Iterator[Batch]:
    """An export's rows, in batches.

    Runs in a worker, which must not write: two writing connections can corrupt the file.
    """
    log, bundled = bundles.taken_out_of(archive.log)
    archive = archive.model_copy(update={"log": log})
    exported = PartyStore(sqlite3.connect(":memory:"), 0).exported
    tables = {name: map(table.codec.row, getattr(archive, name)) for name, table in exported.items()}
    for name, rows in {**tables, "bundles": bundled}.items():
        for step in in_steps(rows):
            yield name, zlib.compress(json.dumps(step).encode(), 1)


async def stage(
    store: database.Database, party: Party, rows: Iterable[Batch], channel_id: str, user_id: str
) -> int:
    """Write a party beside the others."""

    def begin(connection: sqlite3.Connection) -> int:
        party_id = Parties(connection).create(party)
        # One waiting import a person, so that nobody can fill the disk with them.
        connection.execute("DELETE FROM imports WHERE user_id = ?", (user_id,))
        connection.execute(
            "INSERT INTO imports (party_id, channel_id, user_id, at, is_whole) VALUES (?, ?, ?, ?, 0)",
            (party_id, channel_id, user_id, int(time.time())),
        )
        return party_id

    def insert(name: str, packed: bytes, connection: sqlite3.Connection) -> None:
        if not is_waiting(connection, party_id, channel_id, user_id):
            raise Refusal(
                tr("That import was called off while it was being read, and nothing was changed."),
                "/gm import",
            )
        PartyStore(connection, party_id).tables[name].insert_rows(json.loads(zlib.decompress(packed)))

    party_id = await store.write(begin)
    for batch in rows:
        await store.write(partial(insert, *batch))
    await store.write(lambda connection: connection.execute(_NOW_WHOLE, (party_id,)).rowcount)
    return party_id


def is_waiting(connection: sqlite3.Connection, party_id: int, channel_id: str, user_id: str) -> bool:
    statement = "SELECT 1 FROM imports WHERE party_id = ? AND channel_id = ? AND user_id = ? AND at >= ?"
    since = time.time() - _CONFIRM_WITHIN_SECONDS
    return connection.execute(statement, (party_id, channel_id, user_id, since)).fetchone() is not None


def release(connection: sqlite3.Connection, party_id: int) -> None:
    """Unless a channel takes the party in the same transaction, it will be purged."""
    connection.execute("DELETE FROM imports WHERE party_id = ?", (party_id,))


def waiting_in(connection: sqlite3.Connection, channel_ids: Collection[str]) -> list[tuple[int, str]]:
    """Each party that awaits an answer there, and whose answer."""
    rows = connection.execute("SELECT party_id, user_id, channel_id FROM imports WHERE is_whole").fetchall()
    return [(party_id, user_id) for party_id, user_id, channel_id in rows if channel_id in channel_ids]


async def purge(store: database.Database) -> None:
    while await store.write(_purge_some):
        pass
    await store.checkpoint()


def _purge_some(connection: sqlite3.Connection) -> bool:
    """Delete a few rows of a party that nothing refers to. Returns False once none is left."""
    connection.execute("DELETE FROM imports WHERE at < ?", (time.time() - _CONFIRM_WITHIN_SECONDS,))
    unseated = connection.execute(
        """SELECT id FROM parties
           WHERE NOT EXISTS (SELECT 1 FROM channels WHERE own_party_id = parties.id)
             AND NOT EXISTS (SELECT 1 FROM channels WHERE linked_party_id = parties.id)
             AND id NOT IN (SELECT party_id FROM imports)
           ORDER BY id DESC LIMIT 1"""
    ).fetchone()
    if not unseated:
        return False
    deadline = time.monotonic() + STEP_SECONDS
    for table in PartyStore(connection, unseated[0]).tables.values():
        while table.delete_any():
            if time.monotonic() > deadline:
                return True
    connection.execute("DELETE FROM parties WHERE id = ?", unseated)
    return True
