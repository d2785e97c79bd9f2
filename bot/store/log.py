"""The log of rolls and changes."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from bot.store.bundles import Bundles
from bot.store.records import FORGOTTEN_AT_A_TIME, Codec, Records, after
from core import limits
from core.bank import Bank
from core.records.fights import Fight
from core.records.forgetting import Leaver, anonymous, speakers_among, unquoted
from core.records.log import Entry, Seen
from core.records.moves import Handover, tag_of, without_tag
from core.records.subjects import Subject
from core.throw import SETBACKS, SUCCESSES, Throw
from core.tracks import Strain

_IN = "IN (SELECT value FROM json_each(?))"
_VISIBLE = f"""(audience = 'table' OR audience = 'gm' AND ? OR audience = 'thread' AND (? OR channel_id = ?
    OR group_id AND EXISTS (SELECT 1 FROM json_each(apart) WHERE value {_IN})))"""
_OF_LOOT = "kind IN ('loot_offered', 'loot_taken', 'money_split') AND json_extract(event, '$.loot_id') = ?"
_CODEC = Codec(Entry, "changes", "event", "apart", guarded=("changes",))
_HANDED_BY_OR_TO = "kind != 'roll' AND kind IN ('handed_over', 'void') AND instr(changes, ?)"
_AIMED_AT = "json_extract(event, '$.deed.target_id') = ? LIMIT ?"
_CURING_SEVERAL = """kind != 'roll' AND kind IN ('rested', 'fight_ended', 'void')
    AND instr(changes, '"condition":')"""
_A_CONDITIONS_HOLDER = (
    "iif(json_type(value, '$.condition') IS NULL, NULL, json_extract(value, '$.character_id'))"
)
_RECENT_ROLLS_SEARCHED = 40
_RECENT_ENTRIES_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whose eyes the log is read with. Without any of these, it shows what the whole table saw."""

    behind_the_screen: bool = False
    in_every_thread: bool = False
    channel_id: str = ""
    # A private group's play is open to the players of those who were in it.
    character_ids: tuple[int, ...] = ()

    @property
    def values(self) -> tuple[object, ...]:
        return self.behind_the_screen, self.in_every_thread, self.channel_id, _json(self.character_ids)


class LoggedStrain(NamedTuple):
    entry_id: int
    strain: Strain
    stands: bool
    kind: str


class Log(Records[Entry]):
    table = "log"
    codec = _CODEC

    def get(self, record_id: int | None) -> Entry | None:
        return self._until_a_change(record_id, lambda: self._first("id = ?", record_id), self.writes)

    def of_loot(self, loot_id: int, most: int, kind: str | None = None) -> list[Entry]:
        """The standing entries about some loot, newest first."""
        clause = f"{_OF_LOOT} AND NOT voided AND kind = coalesce(?, kind) ORDER BY id DESC LIMIT ?"
        return self._where(clause, loot_id, kind, most)

    def first_offer(self, holder_id: int) -> Entry | None:
        """The entry that first offered some loot, or None if the holder is not loot."""
        return self._first(f"{_OF_LOOT} ORDER BY audience = 'gm', id", holder_id)

    def written_by(self, user_id: str, most: int) -> list[Entry]:
        """A person's notes in any character's journal, newest first."""
        clause = "kind != 'roll' AND kind = 'wrote' AND +user_id = ? AND NOT voided ORDER BY id DESC LIMIT ?"
        return self._where(clause, user_id, most)

    def players_of(self, character_id: int) -> set[str]:
        """Everybody who has handed a character over or been handed it, even if that was undone."""
        entries = self._where("kind != 'roll' AND kind = 'handed_over' AND +character_id = ?", character_id)
        moves = (move for entry in entries for move in entry.changes if isinstance(move, Handover))
        return {each for move in moves for each in (move.giver_id, move.receiver_id)}

    def count_standing(self, *kinds: str) -> int:
        return sum(
            self._value("count(*)", "kind != 'roll' AND kind = ? AND NOT voided", kind) for kind in kinds
        )

    def latest_with(self, kind: str, part: str, value: object) -> Entry | None:
        """The latest standing entry of one kind whose event has some value."""
        clause = "kind != 'roll' AND kind = ? AND json_extract(event, ?) = ? AND NOT voided ORDER BY id DESC"
        return self._first(clause, kind, f"$.{part}", value)

    def done_to(
        self, character_id: int, viewer: Viewer, user_id: str, first: int, last: int, most: int
    ) -> list[Entry]:
        """The latest entries by others that are about a character or changed its Vitality, oldest first."""
        told = (
            f"id BETWEEN ? AND ? AND user_id IS NOT ? AND NOT voided AND {_VISIBLE} ORDER BY id DESC LIMIT ?"
        )
        wounding = """id IN (SELECT entry_id FROM counts
            WHERE party_id = ? AND holder_id = ? AND track = 'vitality' AND entry_id >= ?)"""
        values = first, last, user_id, *viewer.values, most
        entries = (
            *self._where(f"character_id = ? AND {told}", character_id, *values),
            *self._where(f"{wounding} AND {told}", self._party_id, character_id, first, *values),
        )
        return sorted({each.id: each for each in entries}.values(), key=lambda entry: entry.id)[-most:]

    def new_id(self) -> int:
        """The next entry's id.

        Only a forgotten person's private rolls are ever deleted, so the last id is the highest.
        """
        return after(self.last_id())

    def forget(self, leaver: Leaver) -> bool:
        entries = (
            self._where("user_id = ? LIMIT ?", leaver.user_id, FORGOTTEN_AT_A_TIME)
            or self._some_of(leaver, "character_id")
            or self._where("kind != 'roll' AND person_id = ? LIMIT ?", leaver.user_id, FORGOTTEN_AT_A_TIME)
            or [
                entry
                for own in leaver.character_ids
                for entry in self._where(_AIMED_AT, own, FORGOTTEN_AT_A_TIME)
            ]
            or self._where(_HANDED_BY_OR_TO, f'er_id":"{leaver.user_id}"')
            or self._some_naming(leaver, "changes", _A_CONDITIONS_HOLDER, _CURING_SEVERAL)
        )
        quoted = speakers_among(entries, leaver)
        for recap in self._where("kind != 'roll' AND kind = 'retold'") if quoted else ():
            self.save(unquoted(recap, quoted))
        for entry in filter(None, (self.get(each.id) for each in entries)):
            self.delete(entry.id)
            if entry.audience != "roller":
                self.save(anonymous(entry, leaver))
                self.redraw_later(Subject("entry", entry.id), *entry.subjects)
        return bool(entries)

    def last_number(self) -> int:
        return self._value("coalesce(max(number), 0)", "number IS NOT NULL")

    def numbered(self, number: int) -> Entry | None:
        return self._first("number = ?", number)

    def numbered_between(self, first: int, last: int) -> Iterator[Entry]:
        return self._stream("number BETWEEN ? AND ? ORDER BY number", first, last)

    def standing_public_rolls(self, character_id: int | None) -> Iterator[Entry]:
        """The public rolls that still stand.

        Everyone's, with no `character_id`. A GM picks which hidden rolls to reveal, so none counts.
        """
        clause = """number IS NOT NULL AND NOT voided AND json_extract(event, '$.revealed') IS NULL
            AND coalesce(? = character_id, ? IS NULL) ORDER BY number"""
        return self._stream(clause, character_id, character_id)

    def for_export(self) -> list[Entry]:
        """The entries that an export holds.

        A private practice roll is nobody's but its roller's, not even the GM's.
        """
        bundles = Bundles(self._connection, self._party_id)
        return list(map(bundles.put_back_in, self._stream("audience != 'roller' ORDER BY id")))

    def latest_standing(self) -> Iterator[Entry]:
        return self._stream(
            "NOT voided AND audience != 'roller' ORDER BY id DESC LIMIT ?", _RECENT_ENTRIES_SEARCHED
        )

    def latest_of(self, kinds: Iterable[str], up_to: int = limits.LARGEST_COUNT) -> Entry | None:
        clause = "kind != 'roll' AND kind = ? AND id <= ? ORDER BY id DESC"
        each = filter(None, (self._first(clause, kind, up_to) for kind in kinds))
        return max(each, key=lambda entry: entry.id, default=None)

    def standing_of(self, kind: str, character_id: int, most: int) -> list[Entry]:
        """A character's latest entries of one kind, newest first."""
        clause = "kind != 'roll' AND kind = ? AND +character_id = ? AND NOT voided ORDER BY id DESC LIMIT ?"
        return self._where(clause, kind, character_id, most)

    def characters_taken(self) -> set[int]:
        """The notes of the outlines' ready-made characters that players have picked."""
        rows = self._select(
            "json_extract(event, '$.note_id')", "kind != 'roll' AND kind = 'character_made' AND NOT voided"
        )
        return {own for (own,) in rows if own}

    def purchases_at(self, shop_id: int, most: int) -> list[Entry]:
        """The latest purchases at a shop, newest first."""
        clause = """kind != 'roll' AND kind = 'bought' AND id > ? AND json_extract(event, '$.shop_id') = ?
            AND NOT voided ORDER BY id DESC LIMIT ?"""
        return self._where(clause, shop_id, shop_id, most)

    def first_after(self, entry_id: int, *kinds: str) -> Entry | None:
        each = (
            self._first("kind != 'roll' AND kind = ? AND id > ? AND NOT voided ORDER BY id", kind, entry_id)
            for kind in kinds
        )
        return min(filter(None, each), key=lambda entry: entry.id, default=None)

    def strains(
        self, holder_id: int, track: str, of_item: bool, *, only_writings: bool = False
    ) -> Iterator[LoggedStrain]:
        """All that a track has been through, newest first."""
        for entry_id, kind, voided, changes in self._counting(holder_id, track, only_writings):
            for strain in reversed(_strains_in(changes).get(holder_id, ())):
                if (strain.track, strain.of_item) == (track, of_item):
                    yield LoggedStrain(entry_id, strain, not voided, kind)

    def ticks(self, clock_id: int) -> list[int]:
        """A clock's steps that still stand, oldest first. Those in old voids were opposites."""
        return [
            move["ticks"]
            for _, kind, voided, changes in reversed(list(self._counting(clock_id, "clock")))
            for move in json.loads(changes)
            if not voided and kind != "void" and tag_of(move) == "tick" and move["note_id"] == clock_id
        ]

    def _counting(
        self, holder_id: int, track: str, only_writings: bool = False
    ) -> Iterator[tuple[int, str, bool, str]]:
        """The id, kind, voiding and stored moves of each entry that bears on a count, newest first."""
        index, written = ("INDEXED BY counts_written", "is_writing") if only_writings else ("", "true")
        return self._connection.execute(
            f"""SELECT id, kind, voided, changes FROM counts {index} CROSS JOIN log
               ON (log.party_id, id) = (counts.party_id, entry_id)
               WHERE {written} AND (counts.party_id, holder_id, track) = (?, ?, ?) ORDER BY entry_id DESC""",
            (self._party_id, holder_id, track),
        )

    def last_roll_by(self, user_id: str) -> int:
        rows = self._select(
            "id", "user_id = ? AND +kind = 'roll' ORDER BY id DESC LIMIT 1", user_id
        ).fetchall()
        return int(rows[0][0]) if rows else 0

    def knows_of(self, character_id: int, up_to: int) -> bool:
        return bool(self._select("1", "character_id = ? AND id <= ? LIMIT 1", character_id, up_to).fetchall())

    def moving_since(self, entry_id: int) -> Iterator[Entry]:
        """Those after it that changed something or renamed somebody, newest first."""
        return self._stream("id > ? AND (changes != '[]' OR kind = 'renamed') ORDER BY id DESC", entry_id)

    def seconds_between(self, first: int, last: int) -> int:
        """The time between two entries.

        Added up step by step, so that a clock set back takes nothing away.
        """
        times = (at for (at,) in self._select("at", "id BETWEEN ? AND ? ORDER BY id", first, last))
        return sum(max(later - earlier, 0) for earlier, later in pairwise(times))

    def last_public_rolls(self, limit: int, group_id: int | None = None) -> list[Entry]:
        clause = """number IS NOT NULL AND NOT voided AND group_id = coalesce(?, group_id)
            ORDER BY number DESC LIMIT ?"""
        return self._where(clause, group_id, limit)

    def numbered_in_thread(self, channel_id: str, number: int | None = None) -> Entry | None:
        """One of a private group's own rolls or, with no number, the one that has the highest."""
        own = "json_extract(event, '$.own_number')"
        clause = f"audience = 'thread' AND channel_id = ? AND {own} = coalesce(?, {own}) ORDER BY id DESC"
        return self._first(clause, channel_id, number)

    def ending_of(self, fight: Fight) -> Entry | None:
        """The entry that ended a fight.

        Entries from before an ending could be undone do not name their fight.
        """
        clause = """kind != 'roll' AND kind = 'fight_ended' AND id > ? AND NOT voided
            AND (NOT instr(changes, '"fight_id":') OR instr(changes, ?)) ORDER BY id"""
        return self._first(clause, fight.first_entry, f'"fight_id":{fight.id},') if fight.ended else None

    def last_roll_in_thread(self, channel_id: str) -> Entry | None:
        clause = "kind = 'roll' AND audience = 'thread' AND channel_id = ? AND NOT voided ORDER BY id DESC"
        return self._first(clause, channel_id)

    def last_act(self, user_id: str) -> tuple[int, int]:
        """The id and time of a person's latest entry, or zeros."""
        rows = self._select("id, at", "user_id = ? ORDER BY id DESC LIMIT 1", user_id).fetchall()
        return rows[0] if rows else (0, 0)

    def last_seen_at(self, user_id: str) -> int:
        """When a person last did something before the whole table, or 0."""
        clause = "user_id = ? AND audience = 'table' ORDER BY id DESC LIMIT 1"
        return next((at for (at,) in self._select("at", clause, user_id).fetchall()), 0)

    def undecided(self, most: int) -> list[Entry]:
        return self._where("outcome = 'waiting' AND NOT voided ORDER BY id DESC LIMIT ?", most)

    def awaiting_gm(self, most: int) -> list[Entry]:
        return self._where(
            "json_extract(event, '$.deed.needs_gm') AND NOT voided ORDER BY id DESC LIMIT ?", most
        )

    def has_used_something(self, user_id: str, character_id: int, since: int) -> bool:
        """Whether a person has rolled or used an item for a character, after an entry."""
        clause = "user_id = ? AND id > ? AND +character_id = ? AND +kind IN ('roll', 'consumed') LIMIT 1"
        return bool(self._select("1", clause, user_id, since, character_id).fetchall())

    def standing_since(self, kind: str, entry_id: int, most: int) -> list[Entry]:
        """The latest entries of one kind after another entry, newest first."""
        clause = "kind != 'roll' AND kind = ? AND id > ? AND NOT voided ORDER BY id DESC LIMIT ?"
        return self._where(clause, kind, entry_id, most)

    def of_call(self, call_id: int, kind: str = "roll") -> list[Entry]:
        return self._where("call_id = ? AND +kind = ? ORDER BY id", call_id, kind)

    def page(
        self, viewer: Viewer, character_id: int | None, edge: int, *, newer: bool, size: int
    ) -> list[Entry]:
        """The entries next to `edge`, nearest first."""
        about, values = ("character_id = ? AND", [character_id]) if character_id else ("", [])
        beyond = "id > ? ORDER BY id" if newer else "id < ? ORDER BY id DESC"
        clause = f"{about} {_VISIBLE} AND {beyond} LIMIT ?"
        return self._where(clause, *values, *viewer.values, edge, size)

    def recently_typed(self, user_id: str) -> list[str]:
        """What a person typed for their own character's rolls, latest first."""
        rows = self._select(
            "json_extract(event, '$.typed'), json_extract(event, '$.by_proxy') OR audience = 'gm'",
            "user_id = ? ORDER BY id DESC LIMIT ?",
            user_id,
            _RECENT_ROLLS_SEARCHED,
        )
        return list(dict.fromkeys(typed for typed, not_own in rows if typed and not not_own))

    def most_typed(self, character_id: int) -> list[str]:
        """What recurs among a character's recent public rolls."""
        clause = "character_id = ? AND number IS NOT NULL ORDER BY id DESC LIMIT ?"
        rows = self._select("json_extract(event, '$.typed')", clause, character_id, _RECENT_ROLLS_SEARCHED)
        return [
            typed for typed, times in Counter(typed for (typed,) in rows if typed).most_common() if times > 1
        ]

    def last_names_of(self, user_ids: Collection[str]) -> dict[str, str | None]:
        """What each person was called in their latest entry, if they have one."""
        latest = (
            "SELECT user_name FROM log WHERE party_id = ? AND user_id = value ORDER BY log.id DESC LIMIT 1"
        )
        statement = f"SELECT json_group_object(value, ({latest})) FROM json_each(?)"
        ((names,),) = self._connection.execute(statement, (self._party_id, _json(user_ids)))
        return dict(json.loads(names))

    def last_throws(self, character_id: int, since: int, *, public: bool) -> Iterator[Throw]:
        """A character's real rolls after an entry that succeeded or failed, latest first."""
        in_a_fight = "(json_extract(event, '$.is_a_step') OR number IS NOT NULL AND apart = '[]')"
        seen = in_a_fight if public else "audience != 'roller'"
        clause = f"""character_id = ? AND id > ? AND outcome {_IN} AND {seen}
            AND NOT voided AND json_extract(event, '$.throw.roll.practice') IS NULL ORDER BY id DESC"""
        return (each.throw for each in self._stream(clause, character_id, since, _json(SETBACKS | SUCCESSES)))

    def seen(self, entry_id: int | None) -> Seen | None:
        return Seen.of(entry) if entry_id and (entry := self.get(entry_id)) else None

    def first_about(self, character_id: int, entry_id: int, *kinds: str) -> Entry | None:
        """The first standing entry of some kinds about a character, after another entry."""
        clause = "kind != 'roll' AND kind = ? AND id > ? AND +character_id = ? AND NOT voided ORDER BY id"
        each = (self._first(clause, kind, entry_id, character_id) for kind in kinds)
        return min(filter(None, each), key=lambda entry: entry.id, default=None)

    def revivals_by(self, plan_id: int) -> list[Entry]:
        """The standing entries of those whom a plan saved."""
        clause = """kind != 'roll' AND kind = 'revived' AND json_extract(event, '$.plan_id') = ?
            AND NOT voided ORDER BY id"""
        return self._where(clause, plan_id)

    def consequences_of(self, rolls: Iterable[Entry], *, hidden_too: bool = False) -> tuple[Entry, ...]:
        costly = [roll.id for roll in rolls if roll.invites_consequence]
        clause = f"""kind != 'roll' AND kind = 'consequence' AND id > ? AND NOT voided
            AND json_extract(event, '$.roll_id') {_IN} AND (? OR audience != 'gm') ORDER BY id"""
        return tuple(self._stream(clause, min(costly), _json(costly), hidden_too)) if costly else ()

    def between(self, viewer: Viewer, first: int, last: int, kinds: Iterable[str], most: int) -> list[Entry]:
        """The latest of some kinds that still stand, oldest first."""
        clause = f"""kind != 'roll' AND kind = ? AND id BETWEEN ? AND ? AND NOT voided AND {_VISIBLE}
            ORDER BY id DESC LIMIT ?"""
        # Only those that will be told are read whole.
        found = (self._select("id", clause, kind, first, last, *viewer.values, most) for kind in kinds)
        latest = sorted(own for rows in found for (own,) in rows)[-most:]
        return self._where(f"id {_IN} ORDER BY id", _json(latest))

    def banked_in(self, channel_id: str) -> dict[int, Bank]:
        """What each character's bank has gained, on balance, in one channel."""
        banked: dict[int, Bank] = {}
        for entry in self._stream("channel_id = ? AND changes != '[]'", channel_id):
            for change in entry.bank_changes:
                banked[change.character_id] = banked.get(change.character_id, Bank()) + change.amount
        return banked


def _json(values: Collection[object]) -> str:
    return json.dumps(list(values))


@lru_cache(maxsize=8)
def _strains_in(changes: str) -> dict[int, list[Strain]]:
    """An entry's strains, by holder. One entry may have hundreds, and each holder is replayed apart."""
    strains: dict[int, list[Strain]] = {}
    for move in (moves := json.loads(changes)):
        if tag_of(move) == "strain":
            strain = _with_its_charge(Strain(**without_tag(move)), moves)
            strains.setdefault(strain.holder_id, []).append(strain)
    return strains


def _with_its_charge(strain: Strain, moves: Iterable[dict[str, Any]]) -> Strain:
    """In logs from before shields had a full charge, only the entry shows that a shield was new."""
    if strain.track != "shield" or not strain.afresh or strain.charge_before is not None:
        return strain
    edits = (
        (move["before"], move["after"])
        if tag_of(move) == "sheet"
        else (move["was"].get("stats", {}), move["now"].get("stats", {}))
        for move in moves
        if tag_of(move) in ("sheet", "item_edit")
    )
    is_new = any(was.get("shield") != now.get("shield") for was, now in edits)
    return replace(strain, charge=limits.NUMBER - strain.loss) if is_new else strain
