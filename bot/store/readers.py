"""Connections that only read, on threads, so that a large party's lists hold up no other table."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.store import database, files

T = TypeVar("T")
_THREADS = 4


class Readers:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._threads = ThreadPoolExecutor(_THREADS, "read")
        self._idle: list[sqlite3.Connection] = []
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def read(self, channel_id: str, work: database.Work[T]) -> T:
        """One channel's reads take turns, so it never has more than one thread."""
        async with self._turns.setdefault(channel_id, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._read, work)

    def close(self) -> None:
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().close()

    def _read(self, work: database.Work[T]) -> T:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = files.open_read_only(self._path)
        try:
            with database.transaction(connection, "BEGIN"):
                return database.run(work, connection)
        finally:
            self._idle.append(connection)
