"""Characters, with their sheets, banks and conditions."""

from collections.abc import Iterable

from bot.store.records import Codec, Records
from core.bank import Bank
from core.records.forgetting import Leaver
from core.records.party import Character


class Characters(Records[Character]):
    table = "characters"
    codec = Codec(
        Character,
        "sheet",
        "conditions",
        "containers",
        guarded=("dice", "points", "sheet", "conditions", "retired"),
    )

    def owned_by(self, user_id: str) -> list[Character]:
        """Retired ones too."""
        return self._where("owner_id = ? ORDER BY id", user_id)

    def of_players(self) -> list[Character]:
        return self._where("owner_id IS NOT NULL AND NOT retired ORDER BY id")

    def npcs(self) -> list[Character]:
        return self._where("owner_id IS NULL AND NOT retired ORDER BY id")

    def retired_with_items(self) -> list[Character]:
        holds = (
            "EXISTS (SELECT 1 FROM items WHERE party_id = characters.party_id AND holder_id = characters.id)"
        )
        return self._where(f"retired AND {holds} ORDER BY id")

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
