"""Parties, and the channels that play in them."""

import sqlite3
from dataclasses import dataclass

from bot.store.records import Codec
from core.records.party import Party

_CODEC = Codec(Party, "gms", "rules", "groups")


@dataclass(frozen=True, slots=True)
class Seat:
    """A channel's place in a party."""

    channel_id: str
    party_id: int
    party: Party
    linked: bool
    due_bundle: int = 0


class Parties:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def seat(self, channel_id: str | None) -> Seat | None:
        row = self._connection.execute(
            f"""SELECT parties.id, {_CODEC.as_json}, linked_party_id IS NOT NULL, due_bundle
                FROM channels JOIN parties ON parties.id = coalesce(linked_party_id, own_party_id)
                WHERE channels.id = ?""",
            (channel_id,),
        ).fetchone()
        return Seat(str(channel_id), row[0], _CODEC.familiar(row[1]), bool(row[2]), row[3]) if row else None

    def get(self, party_id: int) -> Party:
        statement = f"SELECT {_CODEC.as_json} FROM parties WHERE id = ?"
        return _CODEC.record(self._connection.execute(statement, (party_id,)).fetchone()[0])

    def find(self, party_id: int) -> Party | None:
        is_there = self._connection.execute("SELECT 1 FROM parties WHERE id = ?", (party_id,)).fetchall()
        return self.get(party_id) if is_there else None

    def create(self, party: Party) -> int:
        statement = f"INSERT INTO parties ({_CODEC.columns}) VALUES ({_CODEC.placeholders})"
        return int(self._connection.execute(statement, _CODEC.checked_row(party)).lastrowid or 0)

    def save(self, party_id: int, party: Party) -> None:
        self._connection.execute(
            f"UPDATE parties SET ({_CODEC.columns}) = ({_CODEC.placeholders}) WHERE id = ?",
            (*_CODEC.checked_row(party), party_id),
        )

    def revision(self, party_id: int) -> int:
        return self._number("revision", party_id)

    def revise(self, party_id: int) -> None:
        self._connection.execute("UPDATE parties SET revision = revision + 1 WHERE id = ?", (party_id,))

    def edition(self, party_id: int) -> int:
        """Rises with each change to notes, sheets, conditions, or who and what there is."""
        return self._number("edition", party_id)

    def due_bundle(self, party_id: int) -> int:
        return self._number("due_bundle", party_id)

    def make_due(self, party_id: int, bundle_id: int) -> None:
        self._connection.execute("UPDATE parties SET due_bundle = ? WHERE id = ?", (bundle_id, party_id))

    def establish(self, channel_id: str, party: Party) -> Seat:
        """Make a party that is the channel's own."""
        party_id = self.create(party)
        self._set("own_party_id", channel_id, party_id)
        return Seat(channel_id, party_id, party, linked=False)

    def link(self, channel_id: str, party_id: int | None) -> None:
        self._set("linked_party_id", channel_id, party_id)

    def move_channels(self, party_id: int, successor_id: int | None) -> None:
        """Point a party's channels at another party, or at none."""
        for column in ("own_party_id", "linked_party_id"):
            self._connection.execute(
                f"UPDATE channels SET {column} = ? WHERE {column} = ?", (successor_id, party_id)
            )
        self._connection.execute(
            "DELETE FROM channels WHERE own_party_id IS NULL AND linked_party_id IS NULL"
        )

    def set_aside_for(self, party_id: int) -> list[int]:
        """The parties that its linked channels had, and would get back."""
        statement = "SELECT own_party_id FROM channels WHERE linked_party_id = ? AND own_party_id != ?"
        return [each for (each,) in self._connection.execute(statement, (party_id, party_id))]

    def channel_ids(self, party_id: int) -> tuple[str, ...]:
        """The channels that play in a party, its first one first."""
        rows = self._connection.execute(
            """SELECT id FROM channels
               WHERE linked_party_id = :party OR (own_party_id = :party AND linked_party_id IS NULL)
               ORDER BY linked_party_id IS NOT NULL, id""",
            {"party": party_id},
        )
        return tuple(channel_id for (channel_id,) in rows)

    def channels_concerned(self, party_id: int) -> tuple[str, ...]:
        """A party's channels, and any that has set it aside."""
        statement = "SELECT id FROM channels WHERE own_party_id = :party OR linked_party_id = :party"
        return tuple(each for (each,) in self._connection.execute(statement, {"party": party_id}))

    def _number(self, column: str, party_id: int) -> int:
        rows = self._connection.execute(f"SELECT {column} FROM parties WHERE id = ?", (party_id,)).fetchall()
        return int(rows[0][0]) if rows else 0

    def _set(self, column: str, channel_id: str, party_id: int | None) -> None:
        self._connection.execute(
            f"""INSERT INTO channels (id, {column}) VALUES (?, ?)
                ON CONFLICT (id) DO UPDATE SET {column} = excluded.{column}""",
            (channel_id, party_id),
        )
