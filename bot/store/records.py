"""Keeping the core's frozen records as rows, one column a field."""

import dataclasses
import json
import secrets
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar, cast, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from core.records.forgetting import Leaver
from core.records.subjects import Subject

Record = TypeVar("Record")
Answer = TypeVar("Answer")
Row = tuple[Any, ...]

FORGOTTEN_AT_A_TIME = 50
STEP_SECONDS = 0.005
_ROWS_AT_A_TIME = 200
_CHARACTERS_AT_A_TIME = 250_000
_A_SECOND = 1000
_SHORT = 4000


def after(last_id: int) -> int:
    """The id that follows another. While the clock is behind, ids go on in uneven steps."""
    now = time.time_ns() // 1_000_000
    return max(now, last_id + 1) if last_id < now + _A_SECOND else last_id + 1 + secrets.randbelow(_A_SECOND)


def in_steps(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Rows in lists that are each quick to write, however long a row is."""
    step: list[Row] = []
    length = 0
    for row in rows:
        step.append(row)
        length += sum(len(cell) for cell in row if isinstance(cell, str))
        if len(step) == _ROWS_AT_A_TIME or length > _CHARACTERS_AT_A_TIME:
            yield step
            step, length = [], 0
    yield from [step] * bool(step)


class Codec(Generic[Record]):
    """Turns records into rows and back. Nested fields are JSON.

    That JSON leaves out values equal to their defaults, so a stored field's default must never change.
    """

    def __init__(
        self,
        record: type[Record],
        *nested: str,
        guarded: Collection[str] = (),
        derived: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        """`guarded` fields change only by a move in the log, so saving a record again leaves them alone.

        `derived` ones have no column, and are read by a query.
        """
        self.adapter = TypeAdapter(record)
        self._type = cast(Any, record)
        self._nested = nested
        self._name(
            [each.name for each in dataclasses.fields(self._type) if each.name not in derived], guarded
        )
        pairs = [f"""'{name}', {"json" if name in nested else ""}("{name}")""" for name in self.fields]
        pairs += [f"'{name}', json(({query}))" for name, query in derived.items()]
        self.as_json = f"json_object({', '.join(pairs)})"

    def as_json_with(self, nested: str, expression: str) -> str:
        """The SQL that reads a row as JSON, with something else in place of one nested field's column."""
        return self.as_json.replace(f'json("{nested}")', f"json({expression})")

    def _name(self, fields: list[str], guarded: Collection[str] = ()) -> None:
        self.fields = fields
        self.columns = ", ".join(f'"{name}"' for name in fields)
        self.placeholders = ", ".join("?" * len(fields))
        self.updates = ", ".join(f'"{name}" = excluded."{name}"' for name in fields if name not in guarded)

    def row(self, record: Record) -> Row:
        return self._row(record, self._dumped(record))

    def checked_row(self, record: Record) -> Row:
        """A record's row. A record that would not read back must never be written."""
        dumped = self._dumped(record)
        self.adapter.validator.validate_python(dumped)
        return self._row(record, dumped)

    def _dumped(self, record: Record) -> dict[str, Any]:
        dumped: dict[str, Any] = self.adapter.serializer.to_python(record, mode="json", exclude_defaults=True)
        return dumped

    def _row(self, record: Record, dumped: dict[str, Any]) -> Row:
        cells = {name: getattr(record, name) for name in self.fields}
        for name in self._nested:
            if cells[name] is not None:
                cells[name] = to_json(dumped.get(name, [] if cells[name] == () else {})).decode()
        return tuple(cells.values())

    def record(self, text: str | bytes) -> Record:
        # Read straight from JSON, each union copies all that it holds.
        return self.adapter.validate_python(from_json(text))

    def familiar(self, text: str) -> Record:
        """For what is read again at every roll. Records are frozen, so one can serve many times."""
        read: Record = _read_lately(self, text) if len(text) < _SHORT else self.record(text)
        return read

    def cell(self, name: str, value: Any) -> Any:
        if name not in self._nested or value is None:
            return value
        return field_adapter(self._type, name).dump_json(value, exclude_defaults=True).decode()


@cache
def field_adapter(record: type, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(record, include_extras=True)[name])


_read_lately = lru_cache(maxsize=256)(Codec.record)


class UnionCodec(Codec[Record]):
    """For records of several types, each with fields of its own: the id, and the whole as JSON."""

    def __init__(self, union: Any) -> None:
        self.adapter = TypeAdapter(union)
        self._name(["id", "record"])
        self.as_json = "record"

    def row(self, record: Any) -> Row:
        return record.id, self._text(record)

    def checked_row(self, record: Any) -> Row:
        return record.id, self.checked_text(record)

    def checked_text(self, record: Record) -> str:
        self.adapter.validate_json(text := self._text(record))
        return text

    def _text(self, record: Record) -> str:
        return self.adapter.dump_json(record, exclude_defaults=True).decode()


class Records(ABC, Generic[Record]):
    """One party's rows of one table."""

    table: ClassVar[str]
    # False for what belongs to one installation, or to one person alone.
    is_exported: ClassVar[bool] = True
    codec: Codec[Record]

    def __init__(self, connection: sqlite3.Connection, party_id: int) -> None:
        self._connection = connection
        self._party_id = party_id
        self._answers: dict[object, tuple[int, Any]] = {}
        # How often whole records have been saved or deleted, and how often single fields have been set.
        self._saves = self._edits = 0

    @property
    def writes(self) -> int:
        return self._saves + self._edits

    def last_id(self) -> int:
        return self._value("coalesce(max(id), 0)")

    def next_id(self) -> int:
        """An id for a new record.

        From the clock: ids ride on buttons, and a counter would tell how many secrets lie between.
        """
        return after(max(self.last_id(), self._handed_out()))

    def new_id(self) -> int:
        return self.new_ids(1)[0]

    def new_ids(self, count: int) -> range:
        """Ids for new records. Never a deleted record's, which an old button may still name."""
        ids = range(first := self.next_id(), first + count)
        self.hand_out_up_to(ids[-1])
        return ids

    def hand_out_up_to(self, last_id: int) -> None:
        statement = "UPDATE parties SET last_id = max(last_id, ?) WHERE id = ?"
        self._connection.execute(statement, (last_id, self._party_id))

    def _handed_out(self) -> int:
        rows = self._connection.execute(
            "SELECT last_id FROM parties WHERE id = ?", (self._party_id,)
        ).fetchall()
        return int(rows[0][0]) if rows else 0

    @abstractmethod
    def forget(self, leaver: Leaver) -> bool | None:
        """Remove one person. A table with too much for one transaction returns True until it is done."""

    def for_export(self) -> list[Record]:
        return self.all()

    def set_fields(self, record_id: int, **values: object) -> None:
        self._edits += 1
        columns = ", ".join(f'"{name}" = ?' for name in values)
        cells = (self.codec.cell(name, value) for name, value in values.items())
        self._connection.execute(
            f"UPDATE {self.table} SET {columns} WHERE party_id = ? AND id = ?",
            (*cells, self._party_id, record_id),
        )

    def save(self, record: Record) -> Record:
        self._saves += 1
        self._connection.execute(
            f"{self._insert} ON CONFLICT (party_id, id) DO UPDATE SET {self.codec.updates}",
            (self._party_id, *self.codec.checked_row(record)),
        )
        return record

    def insert_rows(self, rows: Iterable[Row]) -> None:
        self._connection.executemany(self._insert, ((self._party_id, *row) for row in rows))

    def get(self, record_id: int | None) -> Record | None:
        return self._first("id = ?", record_id)

    def all(self) -> list[Record]:
        return self._where("true ORDER BY id")

    def any(self) -> bool:
        return bool(self._select("1", "true LIMIT 1").fetchall())

    def count(self) -> int:
        return self._value("count(*)")

    def delete(self, record_id: int) -> None:
        self._delete("id = ?", record_id)

    def delete_any(self) -> bool:
        """Delete a record if it is there, and return whether it was."""
        first = f"SELECT id FROM {self.table} WHERE party_id = ? LIMIT 1"
        return bool(self._delete(f"id IN ({first})", self._party_id))

    @property
    def _insert(self) -> str:
        return (
            f"INSERT INTO {self.table} (party_id, {self.codec.columns}) VALUES (?, {self.codec.placeholders})"
        )

    def redraw_later(self, *subjects: Subject) -> None:
        self._connection.executemany(
            "UPDATE messages SET behind = 1 WHERE party_id = ? AND id = ? AND kind = ?",
            ((self._party_id, each.id, each.kind) for each in subjects),
        )

    def _some_of(self, leaver: Leaver, column: str) -> list[Record]:
        """A step's worth of the records that have one of the leaver's characters in a column."""
        clause = f"{column} IN (SELECT value FROM json_each(?)) LIMIT ?"
        return self._where(clause, json.dumps(list(leaver.character_ids)), FORGOTTEN_AT_A_TIME)

    def _some_naming(self, leaver: Leaver, column: str, holder: str, clause: str = "true") -> list[Record]:
        """A step's worth of the records that have one of the leaver's characters in a column's list.

        `holder` is the expression for the character's id in each `value` of that list.
        """
        naming = f"""{clause} AND instr({column}, ?) AND EXISTS (
            SELECT 1 FROM json_each({column}) WHERE {holder} = ?) LIMIT ?"""
        found = (self._where(naming, str(each), each, FORGOTTEN_AT_A_TIME) for each in leaver.character_ids)
        return next(filter(None, found), [])

    def _until_a_change(
        self, question: object, read: Callable[[], Answer], version: int | None = None
    ) -> Answer:
        """For what one action asks many times.

        Any write ends what was remembered, unless a `version` counts only the writes that could change it.
        """
        changes = self._connection.total_changes if version is None else version
        if self._answers.get(question, (None,))[0] != changes:
            self._answers[question] = changes, read()
        answer: Answer = self._answers[question][1]
        return answer

    def _select(self, columns: str, clause: str, *values: object) -> sqlite3.Cursor:
        """`columns` and `clause` are always our own text; what users type goes in `values`."""
        return self._connection.execute(
            f"SELECT {columns} FROM {self.table} WHERE party_id = ? AND {clause}", (self._party_id, *values)
        )

    def _value(self, column: str, clause: str = "true", *values: object) -> int:
        return int(self._select(column, clause, *values).fetchall()[0][0])

    def _stream(self, clause: str, *values: object) -> Iterator[Record]:
        return (self.codec.record(text) for (text,) in self._select(self.codec.as_json, clause, *values))

    def _where(self, clause: str, *values: object) -> list[Record]:
        return list(self._stream(clause, *values))

    def _first(self, clause: str, *values: object) -> Record | None:
        rows = self._select(self.codec.as_json, f"{clause} LIMIT 1", *values).fetchall()
        return self.codec.record(rows[0][0]) if rows else None

    def _delete(self, clause: str, *values: object) -> int:
        self._saves += 1
        statement = f"DELETE FROM {self.table} WHERE party_id = ? AND {clause}"
        return self._connection.execute(statement, (self._party_id, *values)).rowcount
