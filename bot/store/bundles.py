"""The notes and sheets of large changes, such as an outline, kept a row each beside their entries."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from bot.store.notes import Notes
from bot.store.records import Records, Row, UnionCodec
from core import limits
from core.records.forgetting import Leaver
from core.records.log import Entry
from core.records.moves import NO_CHANGE, Move, Rewrite, SheetMove, Training, Unwriting
from core.records.prep import Note
from core.tracks import Recount, Strain

T = TypeVar("T")
M = TypeVar("M", bound=Rewrite | Unwriting)
# A logged row's role is the name of its list in the move.
_LOGGED = ("replaced", "written", "sheets")
_WAITING = "role NOT IN ('replaced', 'written', 'sheets')"
_ROLES: dict[type, str] = {SheetMove: "edit", Strain: "strain", Training: "train", Recount: "count"}


class Waiting(NamedTuple):
    """A note to save or remove, a move to make, or a count to work out afresh."""

    row_id: int
    role: str
    record: Any


@dataclass(frozen=True, slots=True)
class LargeChange(Generic[T]):
    """A change to many notes or sheets, worked out before the action that makes it."""

    # What the action needs to know.
    outcome: T
    change: Rewrite = NO_CHANGE
    # What the log keeps of that change. Making this move makes the change.
    move: Rewrite | Unwriting = NO_CHANGE


@cache
def _codec(role: str) -> UnionCodec[Any]:
    kind = ({own: kind for kind, own in _ROLES.items()} | {"sheets": SheetMove}).get(role)
    return UnionCodec(kind) if kind else Notes.codec


def new_bundle_id() -> int:
    """At random, since a bundle is made on a snapshot, where nothing can be counted."""
    return 1 + secrets.randbelow(limits.LARGEST_COUNT)


def bundle(move: M, change: Rewrite = NO_CHANGE) -> tuple[M, list[Row]]:
    """A move as the log stores it, and the rows of its bundle. `change` is what the move has yet to do."""
    staying = {note.id for note in change.written}
    # Scenes go last, since removing one rewrites the notes that are still in it.
    going = sorted(
        (each for each in change.replaced if each.id not in staying), key=lambda note: note.kind == "scene"
    )
    logged = {role: records for role in _LOGGED if (records := getattr(move, role, ()))}
    roles = {"save": change.written, "remove": going, "edit": change.sheets, **logged}
    own = new_bundle_id()
    rows = [
        (own, role, _codec(role).checked_text(each)) for role, records in roles.items() for each in records
    ]
    emptied: dict[str, Any] = dict.fromkeys(logged, ())
    return replace(move, bundle_id=own if rows else 0, **emptied), rows


def taken_out_of(entries: Iterable[Entry]) -> tuple[list[Entry], list[Row]]:
    """An export's entries as the log stores them, and the rows of their bundles."""
    rows: list[Row] = []

    def stored(move: Rewrite | Unwriting) -> Move:
        move, more = bundle(move)
        rows.extend(more)
        return move

    return [_with_each_bundle(entry, stored) for entry in entries], rows


def _with_each_bundle(entry: Entry, change: Callable[[Rewrite | Unwriting], Move]) -> Entry:
    moves = tuple(change(move) if isinstance(move, Rewrite | Unwriting) else move for move in entry.changes)
    return entry if moves == entry.changes else replace(entry, changes=moves)


class Bundles(Records[Note]):
    table = "bundles"
    # An export has them inside their moves.
    is_exported = False
    codec = Notes.codec

    @property
    def _insert(self) -> str:
        return "INSERT INTO bundles (party_id, bundle_id, role, record) VALUES (?, ?, ?, ?)"

    def whole(self, move: M) -> M:
        """A move from the log, with its notes and sheets."""
        lists: dict[str, Any] = {role: own for role in _LOGGED if (own := self.part(move.bundle_id, role))}
        return replace(move, bundle_id=0, **lists)

    def part(self, bundle_id: int, role: str) -> tuple[Any, ...]:
        rows = self._select("record", "bundle_id = ? AND role = ? ORDER BY id", bundle_id, role)
        return tuple(_codec(role).record(text) for (text,) in rows)

    def put_back_in(self, entry: Entry) -> Entry:
        return _with_each_bundle(entry, self.whole)

    def add(self, bundle_id: int, put_off: Iterable[Strain | Training | Recount]) -> None:
        """In one statement, since each has to wait for the interpreter while another thread is busy."""
        rows = [(role := _ROLES[type(each)], _codec(role).checked_text(each)) for each in put_off]
        self._connection.execute(
            """INSERT INTO bundles (party_id, bundle_id, role, record)
               SELECT ?, ?, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)""",
            (self._party_id, bundle_id, json.dumps(rows)),
        )

    def next_waiting(self, bundle_id: int) -> Waiting | None:
        rows = self._select(
            "id, role, record", f"bundle_id = ? AND {_WAITING} ORDER BY id LIMIT 1", bundle_id
        )
        return next(
            (Waiting(own, role, _codec(role).record(text)) for own, role, text in rows.fetchall()), None
        )

    def delete_last(self, bundle_id: int) -> None:
        """Rows that wait are stored first, so they go last, and mark a bundle until all of it is gone."""
        self.delete(self._value("max(id)", "bundle_id = ?", bundle_id))

    def forget(self, leaver: Leaver) -> None:
        """What stays here names no player."""


def unsettled(connection: sqlite3.Connection) -> list[tuple[int, int]]:
    """The party's id and the bundle's, for each bundle that has rows waiting."""
    return connection.execute(f"SELECT DISTINCT party_id, bundle_id FROM bundles WHERE {_WAITING}").fetchall()
