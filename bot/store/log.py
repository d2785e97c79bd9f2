"""The log of rolls and changes."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.store.records import Codec, Records
from core.bank import Bank
from core.log import Entry

_VISIBLE = "(audience = 'table' OR (audience != 'roller' AND ?) OR (audience = 'thread' AND channel_id = ?))"
_IN = "IN (SELECT value FROM json_each(?))"
_RECENT_ROLLS_SEARCHED = 40


@dataclass(frozen=True, slots=True)
class Viewer:
    is_gm: bool
    channel_id: str


class Log(Records[Entry]):
    table = "log"
    codec = Codec(Entry, "changes", "roll")

    def last_number(self) -> int:
        return self._value("coalesce(max(number), 0)", "number IS NOT NULL")

    def numbered(self, number: int) -> Entry | None:
        return self._first("number = ?", number)

    def numbered_between(self, first: int, last: int) -> Iterator[Entry]:
        return self._stream("number BETWEEN ? AND ? ORDER BY number", first, last)

    def standing_public_rolls(self, character_id: int) -> Iterator[Entry]:
        """Everyone's, when `character_id` is 0. A GM picks which hidden rolls to reveal, so none counts."""
        clause = """number IS NOT NULL AND NOT voided AND json_extract(roll, '$.revealed') IS NULL
            AND ? IN (0, character_id) ORDER BY number"""
        return self._stream(clause, character_id)

    def for_export(self) -> list[Entry]:
        """A private practice roll is nobody's but its roller's, not even the GM's."""
        return self._where("audience != 'roller' ORDER BY id")

    def involving(self, user_id: str, character_ids: Collection[int], limit: int) -> list[Entry]:
        """Some of the entries that a person made, or that are about them or their characters."""
        return (
            self._where("user_id = ? LIMIT ?", user_id, limit)
            or self._where(f"character_id {_IN} LIMIT ?", _json(character_ids), limit)
            or self._where("person_id = ? LIMIT ?", user_id, limit)
        )

    def last_public_rolls(self, limit: int) -> list[Entry]:
        return self._where("number IS NOT NULL AND NOT voided ORDER BY number DESC LIMIT ?", limit)

    def last_roll_in_thread(self, channel_id: str) -> Entry | None:
        clause = "kind = 'roll' AND audience = 'thread' AND channel_id = ? AND NOT voided ORDER BY id DESC"
        return self._first(clause, channel_id)

    def peril_stands_since(self, seconds: int) -> bool:
        """Whether Dire Peril was declared or rolled under since then, and not ended afterwards."""
        clause = """id > ? AND audience = 'table'
            AND (kind IN ('peril_once', 'peril_off') OR json_extract(roll, '$.peril')) ORDER BY id DESC"""
        latest = self._first(clause, seconds * 1000)
        return latest is not None and latest.kind != "peril_off"

    def of_call(self, call_id: int) -> list[Entry]:
        return self._where("call_id = ? AND NOT voided ORDER BY id", call_id)

    def page(
        self, viewer: Viewer, character_id: int | None, edge: int, *, newer: bool, size: int
    ) -> list[Entry]:
        """The entries next to `edge`, nearest first."""
        about, values = ("character_id = ? AND", [character_id]) if character_id else ("", [])
        beyond = "id > ? ORDER BY id" if newer else "id < ? ORDER BY id DESC"
        clause = f"{about} {_VISIBLE} AND {beyond} LIMIT ?"
        return self._where(clause, *values, viewer.is_gm, viewer.channel_id, edge, size)

    def recently_typed(self, user_id: str) -> list[str]:
        """What a person typed for their own character's rolls, latest first."""
        rows = self._select(
            "json_extract(roll, '$.typed'), json_extract(roll, '$.by_proxy') OR audience = 'gm'",
            "user_id = ? ORDER BY id DESC LIMIT ?",
            user_id,
            _RECENT_ROLLS_SEARCHED,
        )
        return list(dict.fromkeys(typed for typed, not_own in rows if typed and not not_own))

    def last_name_of(self, user_id: str) -> str:
        rows = self._select("user_name", "user_id = ? ORDER BY id DESC LIMIT 1", user_id).fetchall()
        return str(rows[0][0]) if rows else ""

    def last_outcomes(self, character_id: int, among: Collection[str], limit: int) -> list[str]:
        """How a character's real rolls went, latest first."""
        clause = f"""character_id = ? AND kind = 'roll' AND outcome {_IN} AND audience != 'roller'
            AND NOT voided AND json_extract(roll, '$.throw.roll.practice') IS NULL ORDER BY id DESC LIMIT ?"""
        return [outcome for (outcome,) in self._select("outcome", clause, character_id, _json(among), limit)]

    def outcomes_between(self, first: int, last: int) -> dict[str, int]:
        clause = "number BETWEEN ? AND ? AND NOT voided GROUP BY outcome"
        return dict(self._select("outcome, count(*)", clause, first, last).fetchall())

    def highlights(
        self, first: int, last: int, kinds: Collection[str], outcomes: Collection[str], limit: int
    ) -> list[Entry]:
        """Public entries of some kinds, and public rolls with some outcomes."""
        clause = f"""id BETWEEN ? AND ? AND audience = 'table' AND NOT voided
            AND (kind {_IN} OR outcome {_IN}) ORDER BY id LIMIT ?"""
        return self._where(clause, first, last, _json(kinds), _json(outcomes), limit)

    def banked_in(self, channel_id: str) -> dict[int, Bank]:
        """What each character's bank has gained, on balance, in one channel."""
        banked: dict[int, Bank] = {}
        for entry in self._stream("channel_id = ? AND changes != '[]'", channel_id):
            for change in entry.changes:
                banked[change.character_id] = banked.get(change.character_id, Bank()) + change.amount
        return banked


def _json(values: Collection[object]) -> str:
    return json.dumps(list(values))
