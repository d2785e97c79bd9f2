"""Keeping the core's frozen records as rows, one column a field."""

import dataclasses
import sqlite3
import time
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, TypeVar, get_type_hints

from pydantic import TypeAdapter

Record = TypeVar("Record")
Row = tuple[Any, ...]


class Codec(Generic[Record]):
    """Turns records into rows and back. Nested fields are JSON.

    That JSON leaves out values equal to their defaults, so a stored field's default must never change.
    """

    def __init__(self, record: type[Record], *nested: str) -> None:
        hints = get_type_hints(record, include_extras=True)
        self.adapter = TypeAdapter(record)
        self.fields = [field.name for field in dataclasses.fields(record)]  # type: ignore[arg-type]
        self._nested: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(hints[name]) for name in nested}
        self.columns = ", ".join(f'"{name}"' for name in self.fields)
        self.placeholders = ", ".join("?" * len(self.fields))
        self.updates = ", ".join(f'"{name}" = excluded."{name}"' for name in self.fields)
        pairs = (f"""'{name}', {"json" * (name in nested)}("{name}")""" for name in self.fields)
        self.as_json = f"json_object({', '.join(pairs)})"

    def row(self, record: Record) -> Row:
        return tuple(self._cell(name, getattr(record, name)) for name in self.fields)

    def checked_row(self, record: Record) -> Row:
        """A record that would not read back must never be written."""
        return self.row(self.record(self.adapter.dump_json(record)))

    def record(self, json: str | bytes) -> Record:
        return self.adapter.validate_json(json)

    def _cell(self, name: str, value: Any) -> Any:
        if name in self._nested and value is not None:
            return self._nested[name].dump_json(value, exclude_defaults=True).decode()
        return value


class Records(Generic[Record]):
    """One party's rows of one table."""

    table: ClassVar[str]
    codec: Codec[Record]

    def __init__(self, connection: sqlite3.Connection, party_id: int) -> None:
        self._connection = connection
        self._party_id = party_id

    def last_id(self) -> int:
        return self._value("coalesce(max(id), 0)")

    def new_id(self) -> int:
        """From the clock: ids ride on buttons, and a counter would tell how many secrets lie between."""
        return max(self.last_id() + 1, time.time_ns() // 1_000_000)

    def save(self, record: Record) -> Record:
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

    def delete_some(self, most: int) -> int:
        some = f"SELECT id FROM {self.table} WHERE party_id = ? LIMIT ?"
        return self._delete(f"id IN ({some})", self._party_id, most)

    @property
    def _insert(self) -> str:
        return (
            f"INSERT INTO {self.table} (party_id, {self.codec.columns}) VALUES (?, {self.codec.placeholders})"
        )

    def _select(self, columns: str, clause: str, *values: object) -> sqlite3.Cursor:
        """`columns` and `clause` are always our own text; what users type goes in `values`."""
        return self._connection.execute(
            f"SELECT {columns} FROM {self.table} WHERE party_id = ? AND {clause}", (self._party_id, *values)
        )

    def _value(self, column: str, clause: str = "true", *values: object) -> int:
        return int(self._select(column, clause, *values).fetchall()[0][0])

    def _stream(self, clause: str, *values: object) -> Iterator[Record]:
        return (self.codec.record(json) for (json,) in self._select(self.codec.as_json, clause, *values))

    def _where(self, clause: str, *values: object) -> list[Record]:
        return list(self._stream(clause, *values))

    def _first(self, clause: str, *values: object) -> Record | None:
        return next(iter(self._where(f"{clause} LIMIT 1", *values)), None)

    def _delete(self, clause: str, *values: object) -> int:
        statement = f"DELETE FROM {self.table} WHERE party_id = ? AND {clause}"
        return self._connection.execute(statement, (self._party_id, *values)).rowcount
