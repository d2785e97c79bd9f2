"""The data folder, and the small files that stand beside the database in it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.hosting import HostingError


class InUse(HostingError):
    """Another process has the database."""


def beside(database: Path, ending: str) -> Path:
    """Follows links, so that two paths to one database share one lock."""
    real = database.resolve()
    return real.with_name(real.name + ending)


def prepare(database: Path) -> None:
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=database.parent).close()
    except OSError as error:
        raise HostingError(
            f"The data folder {database.parent} cannot be written to ({error.strerror}); "
            "let this user write to it, or set DATABASE_PATH to a file in another."
        ) from error
    if database.is_dir():
        raise HostingError(
            f"DATABASE_PATH names a folder; set it to a file, such as {database / 'direperil.db'}."
        )
    if database.exists() and not os.access(database, os.R_OK | os.W_OK):
        raise HostingError(f"{database} cannot be written to; make this user its owner.")


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The operating system holds the lock, so a killed process leaves none behind."""
    prepare(database)
    try:
        held = FileLock(beside(database, ".lock")).acquire(blocking=False)
    except Timeout as error:
        raise InUse(f"Dire Peril is running on {database} already; stop it first.") from error
    with held:
        yield
