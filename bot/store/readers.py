"""Connections that only read, so that a large party's lists hold up no other table."""

import asyncio
import sqlite3
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

import aiosqlite

from bot.store import database, files

T = TypeVar("T")

_CONNECTIONS = 4


class Readers:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._places = asyncio.Semaphore(_CONNECTIONS)
        self._opened: list[aiosqlite.Connection] = []
        self._idle: list[aiosqlite.Connection] = []
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def read(self, channel_id: str, work: database.Work[T]) -> T:
        """Run a function on a snapshot. One channel's reads take turns, so it cannot occupy every reader."""

        def on_a_snapshot(connection: sqlite3.Connection) -> T:
            with database.transaction(connection, "BEGIN"):
                return work(connection)

        async with self._turns.setdefault(channel_id, asyncio.Lock()), self._places:
            connection = self._idle.pop() if self._idle else await self._open()
            try:
                return await database.on_its_thread(connection, on_a_snapshot)
            finally:
                self._idle.append(connection)

    async def close(self) -> None:
        while self._opened:
            await self._opened.pop().close()

    async def _open(self) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(files.address(self._path, "ro"), uri=True, isolation_level=None)
        self._opened.append(connection)
        await connection.execute_fetchall(files.SORT_IN_MEMORY)
        return connection
