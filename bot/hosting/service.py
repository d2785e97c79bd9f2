"""The bot's process, from start to stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import discord

from bot import emoji
from bot.client import DRAIN_SECONDS, Bot
from bot.hosting import HostingError, application, backups, chores, file_trouble, folder, health, logins
from bot.hosting.settings import Settings
from bot.store import schema
from bot.workers import Workers

log = logging.getLogger(__name__)

# Docker and others allow ten. The bot's own wait for work under way is shorter still.
_STOP_WITHIN_SECONDS = DRAIN_SECONDS + 3
_SWITCH_SECONDS = 0.0001
_NEW_OBJECTS_A_COLLECTION = 5000


def run(settings: Settings) -> None:
    token, database, servers = settings.token(), settings.database_path, settings.servers()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # It warns that voice libraries are missing, and the bot has no voice.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # While a thread reads, the loop waits this long for the interpreter after each query of its own.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with folder.sole_use(database), closing(Workers()) as workers:
        backups.check_not_lost(database)
        schema.migrate(database, schema.migrations())
        try:
            asyncio.run(_serve(token, database, workers, servers))
        except application.UNREACHABLE as error:
            raise HostingError(application.advice_on(error)) from error
        finally:
            health.forget(database)


async def _serve(token: str, database: Path, workers: Workers, servers: frozenset[int]) -> None:
    stopping = asyncio.create_task(_signalled().wait())
    if wait := logins.wait_before_start(database, time.time()):
        log.warning("Started very often today. Waiting %d s, so that Discord does not reset the token.", wait)
        await asyncio.wait([stopping], timeout=wait)
    if stopping.done():
        return
    async with Bot(database, workers, servers=servers) as bot:
        playing = asyncio.create_task(_play(bot, token))
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
        playing.cancel()


async def _play(bot: Bot, token: str) -> None:
    try:
        logins.record_start(bot.services.database.path, time.time())
    except OSError as error:
        raise HostingError(file_trouble(error)) from error
    await bot.login(token)
    print(f"Dire Peril is running. Add it to a server with this link:\n{bot.invite_link}", flush=True)
    for warning in application.warnings_for(bot):
        log.warning(warning)
    # All that is loaded by now lasts, so no collection need look through it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
    background = [
        asyncio.create_task(chore(bot))
        for chore in (
            chores.report_health,
            chores.save_message_ids,
            chores.redraw_old_cards,
            chores.tidy,
            chores.register_commands,
            emoji.install,
        )
    ]
    try:
        await bot.connect()
    finally:
        for task in background:
            task.cancel()


def _signalled() -> asyncio.Event:
    loop, signalled = asyncio.get_running_loop(), asyncio.Event()
    last_resort = threading.Timer(_STOP_WITHIN_SECONDS, _leave_abruptly)
    last_resort.daemon = True

    def stop(*_: object) -> None:
        if not last_resort.is_alive() and not loop.is_closed():
            last_resort.start()
            loop.call_soon_threadsafe(signalled.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    return signalled


def _leave_abruptly() -> None:
    log.warning("Stopping without saying goodbye to Discord. Every change that was answered is on disk.")
    os._exit(0)
