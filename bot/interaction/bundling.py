"""Storing and settling bundles, in steps between which other tables have their turns."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from bot.actions import settling
from bot.store.bundles import Bundles
from bot.store.database import Database
from bot.store.records import Row, in_steps

T = TypeVar("T")


async def store(database: Database, party_id: int, rows: Iterable[Row]) -> None:
    def insert(step: list[Row], connection: sqlite3.Connection) -> None:
        Bundles(connection, party_id).insert_rows(step)

    for step in in_steps(rows):
        await database.write(partial(insert, step))


async def settle(database: Database, party_id: int, bundle_id: int) -> None:
    while await database.write(partial(settling.settle_some, party_id, bundle_id)):
        pass


async def when_settled(database: Database, attempt: Callable[[], Awaitable[T]]) -> T:
    """Do something with a party, first finishing its last large change if that is half written."""
    while True:
        try:
            return await attempt()
        except settling.Unsettled as unsettled:
            await settle(database, *arguments_of(unsettled))


def arguments_of(interruption: Exception) -> tuple[Any, ...]:
    """Also drops its frames. They hold all that was read, in a cycle that would take long to collect."""
    return interruption.with_traceback(None).args
