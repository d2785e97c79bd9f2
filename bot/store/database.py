"""The one connection that writes, and transactions on it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

# Short enough that a refusal still reaches Discord within its three seconds.
_LOCK_PATIENCE_SECONDS = 1.0
_LOCK_RETRY_SECONDS = 0.01


class Database(aiosqlite.Connection):
    """Runs each transaction as one plain function on aiosqlite's thread.

    Transactions then take turns by construction, cannot be cancelled half way, and cost one
    thread hop instead of one for each query.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)
        self.path = path

    async def write(self, work: Work[T]) -> T:
        """Returns once the change is on disk. If `work` raises, nothing has changed."""
        return await self._patiently("BEGIN IMMEDIATE", work)

    async def read(self, work: Work[T]) -> T:
        return await self._patiently("BEGIN", work)

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which would otherwise keep deleted text for a while."""
        await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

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
