"""What each person has been told of already."""

from bot.store.records import Codec, Records
from core.records.forgetting import Leaver
from core.records.waits import Notice

_KEPT_OF_A_KIND = 50


class Notices(Records[Notice]):
    table = "notices"
    is_exported = False
    codec = Codec(Notice)

    def has(self, user_id: str, about: str) -> bool:
        return self._first("user_id = ? AND about = ?", user_id, about) is not None

    def add_once(self, user_id: str, about: str) -> bool:
        """Record a notice.

        False if they had been told. Its first word is its kind, and the latest of each kind are kept.
        """
        if self.has(user_id, about):
            return False
        self.save(Notice(self.new_id(), user_id, about))
        clause = "user_id = ? AND about GLOB ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        for old in self._where(clause, user_id, f"{about.split()[0]} *", _KEPT_OF_A_KIND):
            self.delete(old.id)
        return True

    def latest_number(self, user_id: str, kind: str) -> int:
        """The highest number that somebody has a notice of one kind about, or 0."""
        notices = self._where("user_id = ? AND about GLOB ?", user_id, f"{kind} *")
        return max((int(each.about.split()[1]) for each in notices), default=0)

    def take_back(self, user_id: str, about: str) -> None:
        self._delete("user_id = ? AND about = ?", user_id, about)

    def forget(self, leaver: Leaver) -> None:
        self._delete("user_id = ?", leaver.user_id)
