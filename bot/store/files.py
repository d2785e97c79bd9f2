"""The database as a file: opening, checking and copying it."""

import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

APPLICATION_ID = 1146115660


class UnusableDatabase(Exception):
    """A file that must not be used, with a sentence that says what to do."""


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def version_of(path: Path, newest: int) -> int:
    """The format version of one of our databases, or 0 for a missing or empty file. Writes nothing."""
    if not path.exists():
        return 0
    try:
        with closing(open_read_only(path)) as connection:
            version, application_id, tables = connection.execute(
                """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                   FROM pragma_user_version, pragma_application_id"""
            ).fetchone()
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(
            f"{path} cannot be read as a database ({error}); "
            "put a backup in its place with `direperil restore`."
        ) from error
    if tables and application_id != APPLICATION_ID:
        raise UnusableDatabase(f"{path} is another program's database; choose another file.")
    if version > newest:
        raise UnusableDatabase(
            f"{path} was written by a newer Dire Peril (format {version}, "
            f"and this one reads up to {newest}); "
            "upgrade Dire Peril, or restore an older backup."
        )
    return int(version)


def damage_in(path: Path) -> str | None:
    """The first thing that SQLite finds wrong with a database."""
    try:
        with closing(open_read_only(path)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if connection.execute("PRAGMA foreign_key_check").fetchone():
                return "it has rows that belong to no party"
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def unbalanced_banks(path: Path) -> int:
    """How many banks are not the sum of their log. Parties on their way in or out are left aside."""
    with closing(open_read_only(path)) as connection:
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
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    names = (f"{database.stem}-{occasion}-{stamp}{f'_{number}' if number else ''}.db" for number in count())
    return next(path for name in names if not (path := backup_folder(database) / name).exists())


def copy(source: Path, destination: Path) -> Path:
    """A consistent copy of a database that may be in use. It appears whole or not at all."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(destination.name + ".partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(open_read_only(source)) as reading, closing(sqlite3.connect(partial)) as writing:
            reading.backup(writing)
            # Without a write-ahead log, the one file is all there is.
            writing.execute("PRAGMA journal_mode = DELETE")
        return partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
