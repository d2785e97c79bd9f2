"""The messages that show each subject."""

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
        """The party may have been deleted since the message was sent."""
        self._connection.execute(
            f"""INSERT OR IGNORE INTO messages (party_id, {self.codec.columns})
                SELECT id, {self.codec.placeholders} FROM parties WHERE id = ?""",
            (*self.codec.row(message), self._party_id),
        )

    def drop(self, message: Message) -> None:
        self._delete("id = ? AND kind = ? AND message_id = ?", message.id, message.kind, message.message_id)

    def forget(self, leaver: Leaver) -> None:
        """They hold nothing about anybody."""
