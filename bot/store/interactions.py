"""The interactions already carried out, so that one delivered twice happens once."""

import sqlite3

# Discord redelivers only within a gateway session's resume, minutes at most.
_KEPT_SECONDS = 2 * 24 * 60 * 60


def record(connection: sqlite3.Connection, interaction_id: str, now: int) -> bool:
    """Whether this is the interaction's first time."""
    statement = "INSERT OR IGNORE INTO interactions (id, at) VALUES (?, ?)"
    return connection.execute(statement, (interaction_id, now)).rowcount == 1


def forget_old(connection: sqlite3.Connection, now: int) -> None:
    connection.execute("DELETE FROM interactions WHERE at < ?", (now - _KEPT_SECONDS,))
