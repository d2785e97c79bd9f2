"""What /odds was asked."""

from bot.store.records import Codec, Records
from core.odds import Question


class Questions(Records[Question]):
    table = "questions"
    codec = Codec(Question, "roll", "against", "bank", "rules")

    def keep_latest(self, user_id: str, count: int) -> None:
        older = self._select("id", "user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?", user_id, count)
        for (question_id,) in older.fetchall():
            self.delete(question_id)
