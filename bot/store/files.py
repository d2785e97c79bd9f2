"""The database as a file: opening, checking and copying it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from bot.store.database import primary_code

# A large sort would otherwise need a temporary folder, and report the lack of one as a disk I/O error.
SORT_IN_MEMORY = "PRAGMA temp_store = MEMORY"


class UnusableDatabase(Exception):
    """A file that must not be used, with a sentence that says what to do."""


class DamagedDatabase(UnusableDatabase):
    def __init__(self, path: Path, damage: str) -> None:
        super().__init__(f"{path} is damaged ({damage}); put a backup in its place with `direperil restore`.")


def address(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


def open_read_only(path: Path) -> sqlite3.Connection:
    # A kill during a migration leaves a journal, which only a connection that may write can roll back.
    mode = "rw" if Path(f"{path.resolve()}-journal").exists() else "ro"
    connection = sqlite3.connect(address(path, mode), uri=True, isolation_level=None)
    connection.execute(SORT_IN_MEMORY)
    return connection


@contextmanager
def inspecting(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database to check it.

    Only damage is reported as damage: a locked file or a full disk calls for no restore.
    """
    try:
        with closing(open_read_only(path)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        if primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedDatabase(path, str(error)) from error
        raise


def check_whole(path: Path) -> None:
    with inspecting(path) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedDatabase(path, " ".join(verdict.split()))
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise DamagedDatabase(path, "it has rows that belong to no party")


def check_banks(path: Path) -> None:
    with inspecting(path) as connection:
        if _unbalanced_banks(connection):
            raise DamagedDatabase(path, "a bank is not the sum of its log")


def _unbalanced_banks(connection: sqlite3.Connection) -> int:
    """Parties on their way in or out are left aside."""
    rows = connection.execute(
        """SELECT count(*) FROM characters LEFT JOIN (
               SELECT party_id, json_extract(value, '$.character_id') AS id,
                      sum(json_extract(value, '$.amount.dice')) AS logged_dice,
                      sum(json_extract(value, '$.amount.points')) AS logged_points
               FROM log, json_each(changes) GROUP BY 1, 2
           ) USING (party_id, id)
           WHERE party_id IN (SELECT own_party_id FROM channels)
             AND (dice != coalesce(logged_dice, 0) OR points != coalesce(logged_points, 0))"""
    )
    return int(rows.fetchone()[0])


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def backup_path(database: Path, occasion: str) -> Path:
    backup_folder(database).mkdir(exist_ok=True)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    names = (f"{database.stem}-{occasion}-{stamp}{f'_{number}' if number else ''}.db" for number in count())
    return next(path for name in names if not (path := backup_folder(database) / name).exists())


@contextmanager
def whole_or_not_at_all(destination: Path) -> Iterator[Path]:
    """Gives a file to write, which takes the destination's name once it is all on disk."""
    partial = destination.with_name(destination.name + ".partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def copy(source: Path, destination: Path) -> Path:
    """A consistent copy of a database that may be in use."""
    with (
        whole_or_not_at_all(destination) as partial,
        inspecting(source) as reading,
        closing(sqlite3.connect(partial)) as writing,
    ):
        writing.execute("PRAGMA fullfsync = ON")
        reading.backup(writing)
        # Without a write-ahead log, the one file is all there is.
        writing.execute("PRAGMA journal_mode = DELETE")
    return destination
