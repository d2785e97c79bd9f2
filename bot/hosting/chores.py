"""What a running bot does by itself."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from typing import NoReturn

import discord

from bot.client import Bot
from bot.hosting import backups, health
from bot.interaction import redrawing
from bot.store import interactions, unseated
from bot.store.files import UnusableDatabase

log = logging.getLogger(__name__)

_BEAT_SECONDS = 5
_SAVE_SECONDS = 1
# Half of what Discord allows old messages, leaving the rest for play.
_REDRAW_SECONDS = 4
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 5, 60 * 60
_TIDY_SECONDS = 10 * 60


async def report_health(bot: Bot) -> NoReturn:
    while True:
        if bot.is_connected:
            # If the disk refuses, the health check fails, as it should.
            with suppress(OSError):
                health.beat(bot.services.database.path)
        await asyncio.sleep(_BEAT_SECONDS if bot.is_connected else 0.5)


async def save_message_ids(bot: Bot) -> NoReturn:
    while True:
        await asyncio.sleep(_SAVE_SECONDS)
        await bot.services.upkeep.save(bot.services.database)


async def redraw_old_cards(bot: Bot) -> None:
    """No round waits for the last, in which one channel may be sitting out a rate limit."""

    async def one_round() -> None:
        try:
            await redrawing.catch_up(bot.services)
        except (sqlite3.Error, discord.HTTPException) as error:
            log.warning("An old card was not redrawn: %s", type(error).__name__)

    async with asyncio.TaskGroup() as rounds:
        while True:
            await asyncio.sleep(_REDRAW_SECONDS)
            rounds.create_task(one_round())


async def tidy(bot: Bot) -> NoReturn:
    database = bot.services.database
    while True:
        bot.services.workers.close_if_idle()
        try:
            await database.write(lambda connection: interactions.forget_old(connection, int(time.time())))
            await unseated.purge(database)
            await asyncio.to_thread(backups.make_daily_if_due, database.path)
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            log.error("Tidying or the daily backup failed, and will be tried again: %s", error)
        await asyncio.sleep(_TIDY_SECONDS)


async def register_commands(bot: Bot) -> None:
    """If that failed at the start, the commands that Discord has already work meanwhile."""
    pause = _FIRST_RETRY_SECONDS
    while not bot.services.command_ids:
        await asyncio.sleep(pause)
        await bot.register_commands()
        pause = min(2 * pause, _LAST_RETRY_SECONDS)
