"""What workers run. Nothing here imports discord.py, so that a worker starts quickly."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from bot.actions import archives, sessions
from bot.actions.turn import Caller, Turn
from bot.cards import exports
from bot.cards.card import File
from bot.entropy import system_die
from bot.store import database, files
from core.records.sessions import Session

T = TypeVar("T")


def read(
    path: Path, caller: Caller, action: Callable[..., T], args: Iterable[object], kwargs: dict[str, object]
) -> T:
    """Run an action on a snapshot of the database, while the bot goes on writing."""
    with closing(files.open_read_only(path)) as connection, database.transaction(connection, "BEGIN"):
        return action(Turn(connection, caller, system_die), *args, **kwargs)


def export_files(turn: Turn, most_bytes: int) -> exports.Export:
    return exports.export(archives.export(turn), sessions.all_stories(turn), most_bytes)


def session_file(turn: Turn, session: Session, most_bytes: int) -> File:
    return exports.session_file(sessions.public_rolls(turn, session), most_bytes)
