"""What /odds was asked."""

from bot.store.records import Codec, Records
from core.odds import Question
from core.records.forgetting import Leaver


class Questions(Records[Question]):
    table = "questions"
    is_exported = False
    codec = Codec(Question, "roll", "against", "bank", "rules", "harm")

    def keep_latest(self, user_id: str, count: int) -> None:
        older = self._select("id", "user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?", user_id, count)
        for (question_id,) in older.fetchall():
            self.delete(question_id)

    def forget(self, leaver: Leaver) -> None:
        self.keep_latest(leaver.user_id, 0)
