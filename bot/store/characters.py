"""Characters, with their sheets, banks and conditions."""

from collections.abc import Iterable

from bot.store.records import Codec, Records
from core import limits
from core.bank import Bank
from core.records.forgetting import Leaver
from core.records.party import Character, Listed

_LISTED = Codec(Listed)
_GEAR = f"""SELECT json_group_array(json(stats)) FROM (
    SELECT stats FROM items INDEXED BY items_in_use
    WHERE party_id = characters.party_id AND holder_id = characters.id AND items.in_use
    LIMIT {limits.ITEMS_IN_USE})"""


class Characters(Records[Character]):
    table = "characters"
    codec = Codec(
        Character,
        "sheet",
        "conditions",
        "containers",
        guarded=("dice", "points", "sheet", "conditions", "retired"),
        derived={"gear": _GEAR},
    )

    def whole(self, listed: Listed) -> Character:
        return listed if isinstance(listed, Character) else self._where("id = ?", listed.id)[0]

    def owned_by(self, user_id: str) -> list[Listed]:
        """Retired ones too."""
        return self._listed("owner_id = ?", user_id)

    def owners(self) -> set[str]:
        return {owner for (owner,) in self._select("DISTINCT owner_id", "owner_id IS NOT NULL")}

    def of_players(self) -> list[Listed]:
        return self._listed("owner_id IS NOT NULL AND NOT retired")

    def npcs(self) -> list[Listed]:
        return self._listed("owner_id IS NULL AND NOT retired")

    def retired_npcs(self) -> list[Listed]:
        return self._listed("owner_id IS NULL AND retired")

    def retired_with_items(self) -> list[Listed]:
        holds = (
            "EXISTS (SELECT 1 FROM items WHERE party_id = characters.party_id AND holder_id = characters.id)"
        )
        return self._listed(f"retired AND {holds}")

    def _listed(self, clause: str, *values: object) -> list[Listed]:
        rows = self._select(_LISTED.as_json, f"{clause} ORDER BY id", *values)
        return [_LISTED.record(text) for (text,) in rows]

    def count_of(self, *, npcs: bool) -> int:
        return self._value("count(*)", "(owner_id IS NULL) = ?", npcs)

    def banks(self) -> dict[int, Bank]:
        rows = self._select("id, dice, points", "dice + points > 0 ORDER BY id")
        return {character_id: Bank(dice, points) for character_id, dice, points in rows}

    def names(self, character_ids: Iterable[int]) -> dict[int, str]:
        return {each: name for each in set(character_ids) for (name,) in self._select("name", "id = ?", each)}

    def forget(self, leaver: Leaver) -> None:
        self._delete("owner_id = ?", leaver.user_id)

    def move_bank(self, character_id: int, amount: Bank) -> None:
        self._connection.execute(
            "UPDATE characters SET dice = dice + ?, points = points + ? WHERE party_id = ? AND id = ?",
            (amount.dice, amount.points, self._party_id, character_id),
        )
