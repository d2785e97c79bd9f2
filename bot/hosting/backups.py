"""Backups, daily and on request, and putting one back."""

import glob
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.hosting import DAY, HostingError, folder
from bot.store import files, schema

_DAILY_KEPT = 14


def make(database: Path, destination: Path | None) -> Path:
    if not schema.version_of(database):
        raise HostingError(
            f"There is no database at {database}; run this where the bot runs, or set DATABASE_PATH."
        )
    usual = files.backup_path(database, "manual")
    destination = destination or usual
    if destination.is_dir():
        destination /= usual.name
    # Making the folder would hide a mistyped name, or a drive that is not mounted.
    if not destination.suffix or not destination.parent.is_dir():
        raise HostingError(
            f"There is no folder for {destination}; name one that exists, or a .db file in one."
        )
    if destination.exists():
        raise HostingError(f"{destination} exists already; choose a new name.")
    return _checked_copy(database, destination)


def daily(database: Path) -> list[Path]:
    """Oldest first."""
    return _found(database, "daily-*.db")


def make_daily_if_due(database: Path) -> None:
    if any(0 <= time.time() - backup.stat().st_mtime < DAY for backup in daily(database)):
        return
    for interrupted in _found(database, "*.partial*"):
        if time.time() - interrupted.stat().st_mtime > DAY:
            interrupted.unlink()
    _checked_copy(database, files.backup_path(database, "daily"))
    for old in daily(database)[:-_DAILY_KEPT]:
        old.unlink()


def check_not_lost(database: Path) -> None:
    """Starting afresh by accident would soon push every good backup out."""
    if not schema.version_of(database) and (kept := daily(database)):
        raise HostingError(
            f"{database} is missing or empty, but has backups; run `direperil restore {kept[-1]}`, "
            f"or move {files.backup_folder(database)} away to start afresh."
        )


def restore(database: Path, backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept."""
    try:
        if not schema.version_of(backup):
            raise HostingError(f"{backup} holds no Dire Peril data; choose another backup.")
        files.check_whole(backup)
    except files.DamagedDatabase as error:
        raise HostingError(
            f"{backup} is damaged, or is not a backup; choose another. A party's export goes to /gm import."
        ) from error
    with folder.sole_use(database):
        incoming = files.copy(backup, folder.beside(database, ".incoming"))
        kept = _keep(database) if database.exists() else None
        # A kill after its log has gone must lose nothing.
        _settle(database)
        for ending in ("-wal", "-shm", "-journal"):
            folder.beside(database, ending).unlink(missing_ok=True)
        incoming.replace(database.resolve())
        return kept


def _found(database: Path, pattern: str) -> list[Path]:
    return sorted(files.backup_folder(database).glob(f"{glob.escape(database.stem)}-{pattern}"))


def _checked_copy(database: Path, destination: Path) -> Path:
    try:
        files.check_whole(files.copy(database, destination))
    except files.DamagedDatabase as error:
        destination.unlink(missing_ok=True)
        raise files.DamagedDatabase(database, "no sound copy of it can be made") from error
    return destination


def _keep(database: Path) -> Path:
    """As one file if it is whole. A damaged one stays byte for byte, with its unfinished writes."""
    kept = files.backup_path(database, "replaced")
    # The file itself comes last, so that it is never there without the rest.
    for ending in ("-wal", "-journal", ""):
        if (part := folder.beside(database, ending)).exists():
            with files.whole_or_not_at_all(folder.beside(kept, ending)) as partial:
                shutil.copyfile(part, partial)
    with suppress(files.UnusableDatabase, sqlite3.Error):
        if kept.stat().st_size:
            files.check_whole(kept)
            _settle(kept)
    return kept


def _settle(database: Path) -> None:
    """Moves all that the write-ahead log holds into the file itself."""
    if database.exists():
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
