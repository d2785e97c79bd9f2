"""Plans, called checks, contests and sessions."""

from bot.store.records import Codec, Records
from core.play import Call, Contest, Plan, Session


class Plans(Records[Plan]):
    table = "plans"
    codec = Codec(Plan)

    def lapse_open(self) -> None:
        self._connection.execute(
            "UPDATE plans SET state = 'lapsed' WHERE party_id = ? AND state = 'open'", (self._party_id,)
        )

    def forget(self, user_id: str) -> None:
        self._delete("user_id = ?", user_id)


class Calls(Records[Call]):
    table = "calls"
    codec = Codec(Call, "check", "invited")


class Contests(Records[Contest]):
    table = "contests"
    codec = Codec(Contest)

    def defended_by(self, character_id: int) -> list[Contest]:
        return self._where("defender_id = ?", character_id)


class Sessions(Records[Session]):
    table = "sessions"
    codec = Codec(Session)

    def latest(self) -> Session | None:
        return self._first("true ORDER BY id DESC")

    def running(self) -> Session | None:
        latest = self.latest()
        return latest if latest and latest.ended_at is None else None
