"""The one connection that writes, and transactions on it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
_Waiting = list[tuple[Work[Any], asyncio.Future[Any]]]

# Short enough that a refusal still reaches Discord within its three seconds.
_LOCK_PATIENCE_SECONDS = 1.0
_LOCK_RETRY_SECONDS = 0.01
_BATCH_SECONDS = 0.01
_QUICK_SECONDS = 0.002
_COMMITS_AVERAGED = 16
_CHECKPOINT_TRIES = 20


class Database:
    """Runs each change as one plain function on the event loop, and waits for the disk on a thread.

    Changes then take turns by construction, and cannot be cancelled half way. On a thread of their own
    they would fight the loop for the interpreter at every query.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection = connect(path)
        self._disk = ThreadPoolExecutor(1, "commit")
        self._turn = asyncio.Lock()
        self._waiting: _Waiting = []
        self._writer: asyncio.Task[None] | None = None
        self._commit_seconds = self._last_commit = 0.0

    async def write(self, work: Work[T]) -> T:
        """Returns once the change is on disk. If `work` raises, nothing has changed."""
        if self._may_go_at_once() and self._begun():
            return self._at_once(work)
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, outcome))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        return await outcome

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which would otherwise keep deleted text for a while."""
        for _ in range(_CHECKPOINT_TRIES):
            async with self._turn:
                if await self._on_disk(self._log_emptied):
                    return
            await asyncio.sleep(_LOCK_RETRY_SECONDS)

    def _log_emptied(self) -> bool:
        """Not while something is reading."""
        return not self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        async with self._turn:
            self._disk.shutdown()
            self._connection.close()

    def _may_go_at_once(self) -> bool:
        """With a quick disk and nothing else to do, waiting for it costs less than a trip to a thread."""
        is_idle = (
            not (self._waiting or self._turn.locked())
            and time.monotonic() - self._last_commit > _QUICK_SECONDS
        )
        return is_idle and self._commit_seconds < _QUICK_SECONDS

    def _at_once(self, work: Work[T]) -> T:
        try:
            result = run(work, self._connection)
            self._timed_commit()
        except BaseException:
            self._connection.rollback()
            raise
        return result

    def _timed_commit(self) -> None:
        started = time.monotonic()
        self._connection.commit()
        self._last_commit = time.monotonic()
        self._commit_seconds += (self._last_commit - started - self._commit_seconds) / _COMMITS_AVERAGED

    async def _write_waiting(self) -> None:
        """Changes that arrive during one commit share the next, which is most of what each would cost."""
        while batch := self._waiting:
            self._waiting = []
            try:
                async with self._turn:
                    results = await self._commit([work for work, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            self._waiting[:0] = batch[len(results) :]
            for (_, outcome), result in zip(batch, results, strict=False):
                if not outcome.cancelled():
                    (outcome.set_exception if isinstance(result, Exception) else outcome.set_result)(result)

    async def _commit(self, works: list[Work[Any]]) -> list[Any]:
        await self._begin()
        try:
            results = _each_alone(works, self._connection)
            await self._on_disk(self._timed_commit)
        except Exception:
            self._connection.rollback()
            raise
        return results

    async def _begin(self) -> None:
        # SQLite's own waiting would block the loop.
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while not self._begun(or_raise=time.monotonic() > deadline):
            await asyncio.sleep(_LOCK_RETRY_SECONDS)

    def _begun(self, *, or_raise: bool = False) -> bool:
        try:
            self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if or_raise or primary_code(error) != sqlite3.SQLITE_BUSY:
                raise
        return self._connection.in_transaction

    def _on_disk(self, job: Callable[[], object]) -> asyncio.Future[object]:
        return asyncio.get_running_loop().run_in_executor(self._disk, job)


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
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


def run(work: Work[T], connection: sqlite3.Connection) -> T:
    try:
        return work(connection)
    except StopIteration as error:
        # No future can carry it, so whoever waits for one would wait for ever.
        raise RuntimeError("an action ran out of something") from error


def _each_alone(works: list[Work[Any]], connection: sqlite3.Connection) -> list[Any]:
    """Each one's result or exception. One that fails is undone, and leaves the others as they are.

    Once the batch has held the loop for a moment, the rest are left for the next.
    """
    results: list[Any] = []
    deadline = time.monotonic() + _BATCH_SECONDS
    for work in works:
        if results and time.monotonic() > deadline:
            break
        connection.execute("SAVEPOINT work")
        try:
            results.append(run(work, connection))
        except Exception as error:
            # After a full disk, SQLite may have abandoned the whole transaction.
            if not connection.in_transaction:
                raise
            connection.execute("ROLLBACK TO work")
            results.append(error)
        connection.execute("RELEASE work")
    return results
