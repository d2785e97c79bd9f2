"""Backups, daily and on request, and putting one back."""

import glob
import shutil
import time
from pathlib import Path

from bot.hosting import HostingError, folder
from bot.store import files, schema

DAY = 24 * 60 * 60
_DAILY_KEPT = 14


def make(database: Path, destination: Path | None) -> Path:
    if not files.version_of(database, len(schema.migrations())):
        raise HostingError(
            f"There is no database at {database}; run this where the bot runs, or set DATABASE_PATH."
        )
    usual = files.backup_path(database, "manual")
    if destination and destination.is_dir():
        destination /= usual.name
    if destination and destination.exists():
        raise HostingError(f"{destination} exists already; choose a new name.")
    return files.copy(database, destination or usual)


def daily(database: Path, ending: str = ".db") -> list[Path]:
    """Oldest first."""
    return sorted(files.backup_folder(database).glob(f"{glob.escape(database.stem)}-daily-*{ending}"))


def make_daily_if_due(database: Path) -> None:
    if any(0 <= time.time() - backup.stat().st_mtime < DAY for backup in daily(database)):
        return
    for interrupted in daily(database, ".partial*"):
        interrupted.unlink()
    made = files.copy(database, files.backup_path(database, "daily"))
    # Copies of a damaged database must not push the good ones out.
    if damage := files.damage_in(made):
        made.unlink()
        raise files.UnusableDatabase(f"{database} is damaged ({damage}); run `direperil doctor`.")
    for old in daily(database)[:-_DAILY_KEPT]:
        old.unlink()


def restore(database: Path, backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept."""
    if not files.version_of(backup, len(schema.migrations())):
        raise HostingError(f"{backup} holds no Dire Peril data; choose another backup.")
    if damage := files.damage_in(backup):
        raise HostingError(f"{backup} is damaged ({damage}); choose another backup.")
    with folder.sole_use(database):
        incoming = files.copy(backup, folder.beside(database, ".incoming"))
        kept = _keep(database) if database.exists() else None
        for ending in ("-wal", "-shm"):
            folder.beside(database, ending).unlink(missing_ok=True)
        incoming.replace(database.resolve())
        return kept


def _keep(database: Path) -> Path:
    """Byte for byte, with its write-ahead log, because it may be too damaged to open."""
    kept = files.backup_path(database, "replaced")
    kept.parent.mkdir(exist_ok=True)
    for ending in ("", "-wal"):
        if (part := folder.beside(database, ending)).exists():
            shutil.copy(part, folder.beside(kept, ending))
    return kept
