"""Bringing a database up to this version's format."""

import json
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.store import files
from core.records import format_3

_APPLICATION_ID = 1146115660


def migrations() -> list[str]:
    """The script that makes format N is at index N - 1."""
    found = (file for file in resources.files("migrations").iterdir() if file.name.endswith(".sql"))
    return [file.read_text(encoding="utf-8") for file in sorted(found, key=lambda file: file.name)]


def version_of(path: Path) -> int:
    """The format of one of our databases, or 0 for a missing or empty file."""
    if not path.exists():
        return 0
    with files.inspecting(path) as connection:
        version, application_id, tables = connection.execute(
            """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
               FROM pragma_user_version, pragma_application_id"""
        ).fetchone()
    if tables and application_id != _APPLICATION_ID:
        raise files.UnusableDatabase(f"{path} is another program's database; choose another file.")
    if version > (newest := len(migrations())):
        raise files.UnusableDatabase(
            f"{path} was written by a newer Dire Peril (format {version}, and this one reads up to "
            f"{newest}); upgrade Dire Peril, or restore an older backup."
        )
    return int(version)


def migrate(path: Path, scripts: list[str]) -> None:
    version = version_of(path)
    if version == len(scripts):
        return
    if version:
        files.copy(path, files.backup_path(path, f"format-{version}"))
    path.touch(mode=0o600)
    # One transaction for them all, so that a failure leaves a database that the old version still opens.
    # executescript commits first, which is why BEGIN and COMMIT are inside the script.
    script = "\n".join(
        [
            "PRAGMA fullfsync = ON;",
            "PRAGMA secure_delete = ON;",
            "PRAGMA temp_store = MEMORY;",
            "BEGIN IMMEDIATE;",
            *scripts[version:],
            f"PRAGMA user_version = {len(scripts)};",
            "COMMIT;",
        ]
    )
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.create_function("event_of_format_3", 6, _event_of_format_3, deterministic=True)
        try:
            connection.executescript(script)
        except sqlite3.Error as error:
            raise files.UnusableDatabase(
                f"{path} could not be upgraded ({error}) and is unchanged; "
                "check the disk's free space, or go back to the version you had."
            ) from error


def _event_of_format_3(
    kind: str, text: str, outcome: str, call_id: int | None, contest_id: int | None, roll: str | None
) -> str:
    event = format_3.event(kind, text, outcome, call_id, contest_id, json.loads(roll or "null"))
    return json.dumps(event, ensure_ascii=False, separators=(",", ":"))
