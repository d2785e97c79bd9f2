"""Plans, called checks, contests and sessions."""

from dataclasses import replace

from bot.store.records import Codec, Records
from core.limits import LARGEST_COUNT
from core.records.attacks import Contest
from core.records.calls import Call
from core.records.forgetting import NOBODY, Leaver
from core.records.plans import Plan
from core.records.sessions import Session
from core.records.subjects import Subject


class Plans(Records[Plan]):
    table = "plans"
    codec = Codec(Plan, "votes", "blow_ids")

    def open(self) -> list[Plan]:
        return self._where("state = 'open'")

    def forget(self, leaver: Leaver) -> None:
        self._delete("user_id = ?", leaver.user_id)
        for plan in self._where("instr(votes, ?)", leaver.user_id):
            self.save(plan.without_vote_of(leaver.user_id))
            self.redraw_later(Subject("plan", plan.id))
        # One may be waiting for a blow over their character.
        self.redraw_later(*(Subject("plan", plan.id) for plan in self.open()))


class Calls(Records[Call]):
    table = "calls"
    codec = Codec(Call, "check", "invited", "absent")

    def latest_open(self, most: int) -> list[Call]:
        return self._where("NOT closed ORDER BY id DESC LIMIT ?", most)

    def awaiting_rolls(self, among: int = LARGEST_COUNT) -> list[int]:
        """The ids of those that anybody may have yet to roll, among the latest open checks."""
        rolled = """SELECT count(*) FROM log WHERE party_id = calls.party_id AND call_id = calls.id
            AND NOT voided AND +kind = 'roll' AND +character_id IN (SELECT value FROM json_each(invited))"""
        awaits = f"total OR ({rolled}) < max(json_array_length(invited), 1)"
        latest = self._select(f"id, {awaits}", "NOT closed ORDER BY id DESC LIMIT ?", among)
        return sorted(own for own, is_awaited in latest if is_awaited)

    def opposed_by(self, entry_id: int) -> list[Call]:
        return self._where("against_id = ?", entry_id)

    def open_in_peril(self) -> list[Call]:
        return self._where("peril AND NOT closed")

    def forget(self, leaver: Leaver) -> bool:
        """A check that somebody called as a GM stays with the party."""
        calls = self._some_naming(leaver, "absent", "json_extract(value, '$.id')")
        for call in calls:
            absent = tuple(each for each in call.absent or () if each.id not in leaver.character_ids)
            self.save(replace(call, absent=absent))
        # The open checks are many, so they are looked through only in the last step.
        self.redraw_later(
            *(Subject("call", own) for own in [each.id for each in calls] or self.awaiting_rolls())
        )
        return bool(calls)


class Contests(Records[Contest]):
    table = "contests"
    codec = Codec(Contest, "strike")

    def latest_unfinished(self, most: int) -> list[Contest]:
        """Those that may await a defence, and the last of all, which may await its damage."""
        unanswered = self._where("defence_id IS NULL AND NOT undefended ORDER BY id DESC LIMIT ?", most)
        return unanswered + [each for each in self._where("true ORDER BY id DESC LIMIT 1") if each.answered]

    def of_volley(self, volley_id: int) -> list[Contest]:
        return self._where("volley_id = ? ORDER BY id", volley_id)

    def card_id(self, contest_id: int) -> int:
        """The id of the contest whose card shows this one."""
        rows = self._select("coalesce(volley_id, id)", "id = ?", contest_id).fetchall()
        return int(rows[0][0]) if rows else contest_id

    def unanswered_in(self, fight_id: int) -> list[Contest]:
        return self._where(
            "id > ? AND defence_id IS NULL AND NOT undefended AND fight_id = ?", fight_id, fight_id
        )

    def forget(self, leaver: Leaver) -> bool:
        contests = self._some_of(leaver, "defender_id")
        for contest in contests:
            self.save(replace(contest, defender_id=None, defender_name=NOBODY))
            self.redraw_later(Subject("contest", contest.id))
        return bool(contests)


class Sessions(Records[Session]):
    table = "sessions"
    codec = Codec(Session)

    def latest(self) -> Session | None:
        return self._first("true ORDER BY id DESC")

    def before(self, session_id: int) -> Session | None:
        return self._first("id < ? ORDER BY id DESC", session_id)

    def running(self) -> Session | None:
        latest = self.latest()
        return latest if latest and latest.ended_at is None else None

    def forget(self, leaver: Leaver) -> None:
        """They hold nothing about anybody."""
