"""Checks of an installation. Each says what it found, or raises with how to mend it."""

import shutil
import time
from collections.abc import Callable

from bot.hosting import DAY, HostingError, backups, folder, health
from bot.hosting.settings import WHERE_TOKENS_ARE, Settings
from bot.store import files, schema
from core.limits import MEBIBYTE
from core.text import counted

_SPARE_BYTES = 100 * MEBIBYTE


def _token(settings: Settings) -> str:
    if settings.token().count(".") != 2:
        raise HostingError(
            "DISCORD_TOKEN is not three parts with dots between, as a bot's token is; "
            f"copy it {WHERE_TOKENS_ARE}."
        )
    return "DISCORD_TOKEN has the shape of a token. Only Discord can say whether it works."


def _servers(settings: Settings) -> str:
    if servers := settings.servers():
        return f"ALLOWED_SERVERS lists {counted(len(servers), 'server')}."
    return "ALLOWED_SERVERS is not set, so any server that has the bot can use it."


def _folder(settings: Settings) -> str:
    database = settings.database_path
    folder.prepare(database)
    free = shutil.disk_usage(database.parent).free
    if free < _SPARE_BYTES + (database.stat().st_size if database.exists() else 0):
        raise HostingError(
            f"Only {free // MEBIBYTE:,} MiB is free in {database.parent}; make room for backups."
        )
    return f"{database.parent} is writable, with {free // MEBIBYTE:,} MiB free."


def _database(settings: Settings) -> str:
    database = settings.database_path
    backups.check_not_lost(database)
    if not (version := schema.version_of(database)):
        return f"There is no database at {database} yet. The first start makes it."
    files.check_whole(database)
    files.check_banks(database)
    if version < len(schema.migrations()):
        return f"{database} is whole. It will be upgraded at the next start."
    return f"{database} is whole."


def _running(settings: Settings) -> str:
    database = settings.database_path
    try:
        with folder.sole_use(database):
            return "The bot is not running."
    except folder.InUse:
        health.check(database)
    if not any(time.time() - each.stat().st_mtime < 2 * DAY for each in backups.daily(database)):
        raise HostingError(
            f"{files.backup_folder(database)} has no recent daily backup; the bot's log says why."
        )
    return "The bot is running and connected, and has a recent backup."


CHECKS: tuple[Callable[[Settings], str], ...] = (_token, _servers, _folder, _database, _running)
