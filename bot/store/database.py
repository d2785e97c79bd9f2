"""The one connection that writes, and transactions on it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

# Short enough that a refusal still reaches Discord within its three seconds.
_LOCK_PATIENCE_SECONDS = 1.0
_LOCK_RETRY_SECONDS = 0.01


class Database(aiosqlite.Connection):
    """Runs each piece of work as one plain function on aiosqlite's thread.

    They then take turns by construction, cannot be cancelled half way, and cost one thread hop
    instead of one for each query.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)
        self.path = path
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        """Returns once the change is on disk. If `work` raises, nothing has changed."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, outcome))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        return await outcome

    async def read(self, work: Work[T]) -> T:
        return await self._patiently("BEGIN", work)

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which would otherwise keep deleted text for a while."""
        await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _write_waiting(self) -> None:
        """Changes that arrive during one commit share the next, which is most of what each would cost."""
        while batch := self._waiting:
            self._waiting = []
            try:
                results = await self._patiently(
                    "BEGIN IMMEDIATE", partial(_each_alone, [work for work, _ in batch])
                )
            except Exception as error:
                results = [error] * len(batch)
            for (_, outcome), result in zip(batch, results, strict=True):
                if not outcome.cancelled():
                    (outcome.set_exception if isinstance(result, Exception) else outcome.set_result)(result)

    async def _patiently(self, begin: str, work: Work[T]) -> T:
        # SQLite's own waiting would block the thread, and each queued command would wait in turn.
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while True:
            try:
                result: T = await self._execute(_transact, self._conn, begin, work)  # type: ignore[no-untyped-call]
                return result
            except sqlite3.OperationalError as error:
                if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(_LOCK_RETRY_SECONDS)


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript(
        """PRAGMA journal_mode = WAL;
           PRAGMA synchronous = FULL;
           PRAGMA temp_store = MEMORY;
           PRAGMA foreign_keys = ON;
           PRAGMA secure_delete = ON;
           PRAGMA journal_size_limit = 16777216;
           PRAGMA busy_timeout = 0;"""
    )
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    connection.execute(begin)
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _transact(connection: sqlite3.Connection, begin: str, work: Work[T]) -> T:
    with transaction(connection, begin):
        return work(connection)


def _each_alone(works: list[Work[Any]], connection: sqlite3.Connection) -> list[Any]:
    """Each one's result or exception. One that fails is undone, and leaves the others as they are."""
    results = []
    for work in works:
        connection.execute("SAVEPOINT work")
        try:
            results.append(work(connection))
        except Exception as error:
            # After a full disk, SQLite may have abandoned the whole transaction.
            if not connection.in_transaction:
                raise
            connection.execute("ROLLBACK TO work")
            results.append(error)
        connection.execute("RELEASE work")
    return results
