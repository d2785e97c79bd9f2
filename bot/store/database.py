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

SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    -- Without this, macOS reports a commit before it is on disk.
    PRAGMA fullfsync = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16777216;
    PRAGMA busy_timeout = 0;
"""

# Short enough that a refusal still reaches Discord within its three seconds.
_LOCK_PATIENCE_SECONDS = 1.0
_LOCK_RETRY_SECONDS = 0.01
_BATCH_SECONDS = 0.01
_CHECKPOINT_TRIES = 20


async def on_its_thread(connection: aiosqlite.Connection, work: Work[T]) -> T:
    """Run a function whole on the connection's thread.

    aiosqlite has no public call for this, which is why its version is pinned.
    """
    result: T = await connection._execute(run_to_the_end, work, connection._conn)  # type: ignore[no-untyped-call]
    return result


class Database:
    """Runs each change as one plain function, so changes take turns and cannot be cancelled half way."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection = aiosqlite.connect(path, isolation_level=None)
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self._connection
        await self._connection.executescript(SETTINGS)

    async def write(self, work: Work[T]) -> T:
        """Run a change in a transaction.

        Returns once the change is on disk. If `work` raises, nothing has changed.
        """
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, outcome))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        return await outcome

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which would otherwise keep deleted text for a while."""
        for _ in range(_CHECKPOINT_TRIES):
            ((is_being_read, *_),) = await self._connection.execute_fetchall(
                "PRAGMA wal_checkpoint(TRUNCATE)"
            )
            if not is_being_read:
                return
            await asyncio.sleep(_LOCK_RETRY_SECONDS)

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        await self._connection.close()

    async def _write_waiting(self) -> None:
        """Changes that arrive during one commit share the next, which is most of what each would cost."""
        while batch := self._waiting:
            self._waiting = []
            try:
                results = await self._commit([work for work, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            self._waiting[:0] = batch[len(results) :]
            for (_, outcome), result in zip(batch, results, strict=False):
                if not outcome.cancelled():
                    (outcome.set_exception if isinstance(result, Exception) else outcome.set_result)(result)

    async def _commit(self, works: list[Work[Any]]) -> list[Any]:
        """Waits a moment for another program's lock. Within SQLite, each queued change would wait anew."""
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while True:
            try:
                return await on_its_thread(self._connection, partial(_each_alone, works))
            except sqlite3.OperationalError as error:
                if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(_LOCK_RETRY_SECONDS)


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def transaction(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    connection.execute(begin)
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def run_to_the_end(work: Callable[..., T], *arguments: object) -> T:
    """Call a function for a future. None can carry StopIteration, so its waiter would wait for ever."""
    try:
        return work(*arguments)
    except StopIteration as error:
        raise RuntimeError("an action ran out of something") from error


def _each_alone(works: list[Work[Any]], connection: sqlite3.Connection) -> list[Any]:
    """Commit several changes together, and return each one's result or exception.

    One that fails is undone, and leaves the others as they are. Once the batch has taken a moment, the
    rest are left for the next, so that those already made are not kept from their replies.
    """
    results: list[Any] = []
    deadline = time.monotonic() + _BATCH_SECONDS
    with transaction(connection, "BEGIN IMMEDIATE"):
        for work in works:
            if results and time.monotonic() > deadline:
                break
            connection.execute("SAVEPOINT work")
            try:
                results.append(run_to_the_end(work, connection))
            except Exception as error:
                # After a full disk, SQLite may have abandoned the whole transaction.
                if not connection.in_transaction:
                    raise
                connection.execute("ROLLBACK TO work")
                results.append(error)
            connection.execute("RELEASE work")
    return results
