"""The bot's process, from start to stop."""

import asyncio
import logging
import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.client import Bot
from bot.hosting import HostingError, chores, folder, health, logins
from bot.hosting.settings import WHERE_TOKENS_ARE, Settings
from bot.workers import Workers

log = logging.getLogger(__name__)

_STOP_WITHIN_SECONDS = 9


def run(settings: Settings) -> None:
    token, database = settings.token(), settings.database_path
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    # It warns that voice libraries are missing, and the bot has no voice.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    workers = Workers()
    with folder.sole_use(database), suppress(asyncio.CancelledError):
        try:
            asyncio.run(_serve(token, database, workers))
        finally:
            workers.stop()
            health.forget(database)


async def _serve(token: str, database: Path, workers: Workers) -> None:
    _stop_on_signals()
    if wait := logins.wait_before_start(database, time.time()):
        log.warning("Started very often today. Waiting %d s, so that Discord does not reset the token.", wait)
        await asyncio.sleep(wait)
    logins.record_start(database, time.time())
    async with Bot(database, workers) as bot:
        background: list[asyncio.Task[None]] = []
        try:
            await bot.login(token)
            print(f"Dire Peril is running. Add it to a server with this link:\n{bot.invite_link}", flush=True)
            background += map(asyncio.create_task, (chores.report_health(bot), chores.tidy(bot)))
            await bot.connect()
        except discord.LoginFailure as error:
            raise HostingError(
                f"Discord rejected DISCORD_TOKEN; reset and copy it {WHERE_TOKENS_ARE}."
            ) from error
        except (OSError, aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed) as error:
            raise HostingError(
                f"The connection to Discord failed ({error}); check this machine's network, and start again."
            ) from error
        finally:
            for task in background:
                task.cancel()


def _stop_on_signals() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    # Every change is on disk before its reply, so leaving abruptly when Discord hangs loses nothing.
    last_resort = threading.Timer(_STOP_WITHIN_SECONDS, os._exit, [0])
    last_resort.daemon = True

    def stop(*_: object) -> None:
        if task and not last_resort.is_alive():
            last_resort.start()
            loop.call_soon_threadsafe(task.cancel)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
