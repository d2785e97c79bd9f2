"""Characters, with their sheets, banks and conditions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from bot.store.bags import Items
from bot.store.records import Codec, Records, field_adapter
from core import limits
from core.bank import Bank
from core.records.forgetting import Leaver
from core.records.party import Character, Listed
from core.sheet import Sheet
from core.text import fold

_LISTED = "id, name, owner_id, has_sheet, in_use, retired, away, dead"
_PLAYERS = "owner_id IS NOT NULL AND NOT retired"
_GEAR = f"""SELECT json_group_array(json(stats)) FROM (
    SELECT stats FROM items INDEXED BY items_in_use
    WHERE party_id = characters.party_id AND holder_id = characters.id AND items.in_use
    LIMIT {limits.ITEMS_IN_USE})"""

_CODEC = Codec(
    Character,
    "sheet",
    "conditions",
    "containers",
    guarded=("dice", "points", "sheet", "conditions", "retired", "experience", "away", "dead"),
    derived={"gear": _GEAR},
)
_IS_LARGE = "length(CAST(sheet AS BLOB)) > 3000"
_IN_TWO = (
    _CODEC.as_json_with("sheet", f"iif({_IS_LARGE}, '{{}}', sheet)") + f", iif({_IS_LARGE}, sheet, NULL)"
)


@lru_cache(maxsize=200)
def _large_sheet(text: str) -> Sheet:
    """A fight or a check reads the same ones at every change."""
    sheet: Sheet = field_adapter(Character, "sheet").validate_json(text)
    return sheet


class Characters(Records[Character]):
    table = "characters"
    codec = _CODEC

    def __init__(self, connection: sqlite3.Connection, party_id: int, items: Items) -> None:
        super().__init__(connection, party_id)
        self._items = items

    def get(self, record_id: int | None) -> Character | None:
        """A character, with the gear of the items that it has in use."""
        writes = self.writes + self._items.writes
        return self._until_a_change(record_id, lambda: self._first("id = ?", record_id), writes)

    def whole(self, listed: Listed) -> Character:
        return listed if isinstance(listed, Character) else self._where("id = ?", listed.id)[0]

    def owned_by(self, user_id: str) -> list[Listed]:
        """A player's characters, retired ones too."""
        return self._listed("owner_id = ?", user_id)

    def played_by(self, user_id: str) -> Character | None:
        """The one in use, if a sheet has put one in use."""
        return self._first("owner_id = ? AND in_use AND has_sheet AND NOT retired", user_id)

    def listed(self, character_id: int) -> Listed | None:
        return next(iter(self._listed("id = ?", character_id)), None)

    def in_play_as(self, name: str) -> list[Listed]:
        """Those who have a name. One undo may ask this of hundreds, so the names are read only once."""

        def read() -> dict[str, list[int]]:
            ids: dict[str, list[int]] = {}
            for own, stored in self._select("id, name", "true"):
                ids.setdefault(fold(stored), []).append(own)
            return ids

        namesakes = map(self.listed, self._until_a_change("names", read, self._saves).get(fold(name), ()))
        return [each for each in namesakes if each and not each.retired]

    def experience(self) -> dict[int, int]:
        """Everybody's, by id. It is read at once and without the sheets, since all may be given some."""

        def read() -> dict[int, int]:
            ((pairs,),) = self._select("json_group_array(json_array(id, experience))", "true")
            return dict(json.loads(pairs))

        return self._until_a_change("experience", read, self.writes)

    def aliases(self) -> dict[int, str]:
        return self._until_a_change("aliases", lambda: dict(self._select("id, alias", "alias != ''")))

    def owners(self) -> set[str]:
        return {owner for (owner,) in self._select("DISTINCT owner_id", "owner_id IS NOT NULL")}

    def of_players(self) -> list[Listed]:
        return self._listed(_PLAYERS)

    def dead(self) -> list[Listed]:
        return self._listed("owner_id IS NOT NULL AND dead")

    def npcs(self) -> list[Listed]:
        return self._listed("owner_id IS NULL AND NOT retired")

    def any_with_a_timer(self) -> bool:
        return bool(self._select("1", """instr(conditions, '"timer":') LIMIT 1""").fetchall())

    def with_a_condition_for_the_scene(self) -> list[Listed]:
        return self._listed("""instr(conditions, '"lasts":"scene"')""")

    def npcs_without_traits(self) -> set[int]:
        clause = "owner_id IS NULL AND json_type(sheet, '$.traits') IS NULL"
        return {own for (own,) in self._select("id", clause)}

    def retired_npcs(self) -> list[Listed]:
        return self._listed("owner_id IS NULL AND retired")

    def retired_with_items(self) -> list[Listed]:
        holds = (
            "EXISTS (SELECT 1 FROM items WHERE party_id = characters.party_id AND holder_id = characters.id)"
        )
        return self._listed(f"retired AND {holds}")

    def _listed(self, clause: str, *values: object) -> list[Listed]:
        def read() -> list[Listed]:
            return [
                Listed(
                    id=own,
                    name=name,
                    owner_id=owner,
                    has_sheet=bool(named),
                    in_use=bool(used),
                    retired=bool(gone),
                    away=bool(away),
                    dead=bool(dead),
                )
                for own, name, owner, named, used, gone, away, dead in sorted(
                    self._select(_LISTED, clause, *values)
                )
            ]

        return list(self._until_a_change((clause, values), read, self.writes))

    def of_players_without_sheets(self) -> list[Character]:
        """For the party's status, which shows only banks and conditions."""
        rows = self._select(_CODEC.as_json_with("sheet", "'{}'"), f"{_PLAYERS} ORDER BY id")
        return [self.codec.record(text) for (text,) in rows]

    def _stream(self, clause: str, *values: object) -> Iterator[Character]:
        """A large sheet is read apart from the rest, which changes more often."""
        for text, sheet in self._select(_IN_TWO, clause, *values):
            character = self.codec.familiar(text)
            yield replace(character, sheet=_large_sheet(sheet)) if sheet else character

    def _first(self, clause: str, *values: object) -> Character | None:
        return next(iter(self._where(f"{clause} LIMIT 1", *values)), None)

    def count_of(self, *, npcs: bool) -> int:
        """How many characters are in play.

        Only those in play count toward a limit, so that retiring one always makes room.
        """
        return self._value("count(*)", "(owner_id IS NULL) = ? AND NOT retired", npcs)

    def require_room_for(self, owner_id: str | None) -> None:
        """Refuse one more character in play for a player or, with None, one more NPC."""
        if owner_id is None:
            limits.at_most(
                self.count_of(npcs=True) + 1, limits.NPCS, "The limit is {most:,} NPCs in play a party."
            )
            return
        own = sum(not each.retired for each in self.owned_by(owner_id))
        limits.at_most(
            own + 1, limits.CHARACTERS_A_PLAYER, "The limit is {most:,} characters in play a player."
        )
        limits.at_most(
            self.count_of(npcs=False) + 1,
            limits.CHARACTERS,
            "The limit is {most:,} characters in play a party.",
        )

    def banks(self) -> dict[int, Bank]:
        rows = self._select("id, dice, points", "dice + points > 0 ORDER BY id")
        return {character_id: Bank(dice, points) for character_id, dice, points in rows}

    def names(self, character_ids: Iterable[int]) -> dict[int, str]:
        return {each: name for each in set(character_ids) for (name,) in self._select("name", "id = ?", each)}

    def forget(self, leaver: Leaver) -> None:
        self._delete("owner_id = ?", leaver.user_id)

    def move_bank(self, character_id: int, amount: Bank) -> None:
        self._edits += 1
        self._connection.execute(
            "UPDATE characters SET dice = dice + ?, points = points + ? WHERE party_id = ? AND id = ?",
            (amount.dice, amount.points, self._party_id, character_id),
        )
