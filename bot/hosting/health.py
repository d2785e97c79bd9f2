"""A file that the bot touches while it is connected, for a health check in another process."""

import time
from pathlib import Path

from bot.hosting import HostingError
from bot.hosting.folder import beside

_PATIENCE_MINUTES = 5


def beat(database: Path) -> None:
    beside(database, ".connected").touch()


def forget(database: Path) -> None:
    beside(database, ".connected").unlink(missing_ok=True)


def check(database: Path) -> int:
    """Returns the seconds since the bot was last known to be connected."""
    mark = beside(database, ".connected")
    if not mark.exists():
        raise HostingError("The bot is not running, or has not reached Discord yet; see its log.")
    silence = int(time.time() - mark.stat().st_mtime)
    if silence > _PATIENCE_MINUTES * 60:
        raise HostingError(
            f"The bot has not been connected to Discord for over {_PATIENCE_MINUTES} minutes; see its log."
        )
    return silence
