"""The notes of a large change, such as an outline, which one transaction would take too long to write.

They are first stored as a bundle that nothing refers to. One small transaction then logs the change and
makes the bundle due. From then on the change counts as made: whoever comes to the party finishes it first.
"""

import secrets
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.store.database import Database
from bot.store.notes import Notes
from bot.store.records import STEP_SECONDS, Records, Row, in_steps
from core import limits
from core.records.forgetting import Leaver
from core.records.log import Entry
from core.records.moves import Move, Rewrite, Unwriting
from core.records.prep import Note

T = TypeVar("T")
M = TypeVar("M", bound=Rewrite | Unwriting)
_LOGGED = ("replaced", "written")
_WAITING = "role IN ('save', 'remove')"
NO_CHANGE = Rewrite((), ())


class Unfinished(Exception):
    """A party has a bundle due. Its arguments are the party's id and the bundle's."""


def bundle(move: M, change: Rewrite = NO_CHANGE) -> tuple[M, list[Row]]:
    """A move as the log stores it, and the rows of its bundle. `change` is what is to be done to the prep."""
    staying = {note.id for note in change.written}
    going = (note for note in change.replaced if note.id not in staying)
    logged = {role: notes for role in _LOGGED if (notes := getattr(move, role, ()))}
    # Scenes go last, since removing one rewrites the notes that are still in it.
    roles = {"save": change.written, "remove": sorted(going, key=lambda note: note.kind == "scene"), **logged}
    own = 1 + secrets.randbelow(limits.LARGEST_COUNT)
    rows = [(own, role, Notes.codec.checked_row(note)[1]) for role, notes in roles.items() for note in notes]
    emptied: dict[str, Any] = dict.fromkeys(logged, ())
    return replace(move, bundle_id=own if rows else 0, **emptied), rows


def taken_out_of(entries: Iterable[Entry]) -> tuple[list[Entry], list[Row]]:
    """An export's entries as the log stores them, and the rows of their bundles."""
    rows: list[Row] = []

    def stored(move: Move) -> Move:
        if isinstance(move, Rewrite | Unwriting):
            move, more = bundle(move)
            rows.extend(more)
        return move

    return [_with_each_move(entry, stored) for entry in entries], rows


def _with_each_move(entry: Entry, change: Callable[[Move], Move]) -> Entry:
    moves = tuple(map(change, entry.changes))
    return entry if moves == entry.changes else replace(entry, changes=moves)


class Bundles(Records[Note]):
    table = "bundled_notes"
    # An export has them inside their moves.
    is_exported = False
    codec = Notes.codec

    @property
    def _insert(self) -> str:
        return "INSERT INTO bundled_notes (party_id, bundle_id, role, record) VALUES (?, ?, ?, ?)"

    def whole(self, move: M) -> M:
        """A move from the log, with its notes."""
        clause = "bundle_id = ? AND role = ? ORDER BY id"
        stored = ((role, tuple(self._stream(clause, move.bundle_id, role))) for role in _LOGGED)
        lists: dict[str, Any] = {role: notes for role, notes in stored if notes}
        return replace(move, bundle_id=0, **lists)

    def put_back_in(self, entry: Entry) -> Entry:
        return _with_each_move(
            entry, lambda move: self.whole(move) if isinstance(move, Rewrite | Unwriting) else move
        )

    def make_due(self, bundle_id: int) -> None:
        self._connection.execute(
            "UPDATE parties SET due_bundle = ? WHERE id = ?", (bundle_id, self._party_id)
        )

    def settle_some(self, bundle_id: int) -> bool:
        """Write a few notes of a due bundle, or delete a few of one whose change was never made.

        Returns whether there is more to do.
        """
        is_due = self._connection.execute(
            "SELECT 1 FROM parties WHERE id = ? AND due_bundle = ?", (self._party_id, bundle_id)
        ).fetchall()
        notes, deadline = Notes(self._connection, self._party_id), time.monotonic() + STEP_SECONDS
        waiting = f"bundle_id = ? AND {_WAITING} ORDER BY id LIMIT 1"
        while rows := self._select("id, role, record", waiting, bundle_id).fetchall():
            ((own, role, record),) = rows
            if is_due:
                (notes.save if role == "save" else notes.remove)(self.codec.record(record))
            # Rows that wait are stored first and deleted last, so they mark a bundle that is not settled.
            self.delete(own if is_due else self._value("max(id)", "bundle_id = ?", bundle_id))
            if time.monotonic() > deadline:
                return True
        if is_due:
            self.make_due(0)
        return False

    def forget(self, leaver: Leaver) -> None:
        """The notes that stay here name no player."""


def unsettled(connection: sqlite3.Connection) -> list[tuple[int, int]]:
    """The party's id and the bundle's, for each bundle that is being stored or written."""
    return connection.execute(
        f"SELECT DISTINCT party_id, bundle_id FROM bundled_notes WHERE {_WAITING}"
    ).fetchall()


async def store(database: Database, party_id: int, rows: Iterable[Row]) -> None:
    def insert(step: list[Row], connection: sqlite3.Connection) -> None:
        Bundles(connection, party_id).insert_rows(step)

    for step in in_steps(rows):
        await database.write(partial(insert, step))


async def settle(database: Database, party_id: int, bundle_id: int) -> None:
    while await database.write(lambda connection: Bundles(connection, party_id).settle_some(bundle_id)):
        pass


async def when_settled(database: Database, attempt: Callable[[], Awaitable[T]]) -> T:
    """Do something with a party, first finishing its last large change if that is half written."""
    while True:
        try:
            return await attempt()
        except Unfinished as unfinished:
            await settle(database, *unfinished.args)
