"""The messages that show each subject."""

import json
import sqlite3

from bot.store.records import Codec, Records
from core.records.forgetting import Leaver
from core.records.subjects import Message, Subject


class Messages(Records[Message]):
    table = "messages"
    is_exported = False
    codec = Codec(Message)

    def showing(self, subject: Subject) -> list[Message]:
        return self._where("id = ? AND kind = ?", subject.id, subject.kind)

    def add(self, message: Message) -> None:
        """Record a subject's message. The party may have been deleted since the message was sent."""
        self._connection.execute(
            f"""INSERT INTO messages (party_id, {self.codec.columns})
                SELECT id, {self.codec.placeholders} FROM parties WHERE id = ?
                ON CONFLICT DO UPDATE SET behind = behind OR excluded.behind""",
            (*self.codec.row(message), self._party_id),
        )

    def drop(self, message: Message) -> None:
        self._delete("id = ? AND kind = ? AND message_id = ?", message.id, message.kind, message.message_id)

    def forget(self, leaver: Leaver) -> None:
        """Do nothing, since messages' ids hold nothing about anybody."""


def any_behind(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM messages WHERE behind LIMIT 1").fetchall())


def take_behind(connection: sqlite3.Connection, most: int, busy: list[str]) -> list[tuple[int, Message]]:
    """Take each channel's newest message off the list of edits that were put off, with its party's id."""
    rows = connection.execute(
        """SELECT party_id, id, kind, max(message_id), channel_id FROM messages WHERE behind
           AND channel_id NOT IN (SELECT value FROM json_each(?)) GROUP BY channel_id LIMIT ?""",
        (json.dumps(busy), most),
    ).fetchall()
    connection.executemany(
        "UPDATE messages SET behind = 0 WHERE party_id = ? AND id = ? AND kind = ? AND message_id = ?",
        (row[:4] for row in rows),
    )
    return [(party_id, Message(*message)) for party_id, *message in rows]
