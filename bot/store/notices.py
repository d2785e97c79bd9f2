"""What each person has been told of already."""

from bot.store.records import Codec, Records
from core.records.forgetting import Leaver
from core.records.waits import Notice

_KEPT_A_PERSON = 100


class Notices(Records[Notice]):
    table = "notices"
    is_exported = False
    codec = Codec(Notice)

    def add_once(self, user_id: str, about: str) -> bool:
        """False if they had been told."""
        if self._first("user_id = ? AND about = ?", user_id, about):
            return False
        self.save(Notice(self.new_id(), user_id, about))
        for old in self._where("user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?", user_id, _KEPT_A_PERSON):
            self.delete(old.id)
        return True

    def forget(self, leaver: Leaver) -> None:
        self._delete("user_id = ?", leaver.user_id)
