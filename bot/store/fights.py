"""Fights, and their finishing blows."""

from dataclasses import replace

from bot.store.records import Codec, Records
from core.records.blows import Blow
from core.records.fights import Fight, Fighter
from core.records.forgetting import NOBODY, Leaver
from core.records.subjects import Subject


class Fights(Records[Fight]):
    table = "fights"
    codec = Codec(Fight, "fighters", "pending", "front")

    def running(self) -> Fight | None:
        return self._until_a_change("running", lambda: self._first("NOT ended"))

    def running_id(self) -> int:
        """0 when there is none."""
        return fight.id if (fight := self.running()) else 0

    def fighter(self, character_id: int) -> Fighter | None:
        """On the running fight's board."""
        return fight.fighter(character_id) if (fight := self.running()) else None

    def begun_by(self, entry_id: int) -> Fight | None:
        return self._first("first_entry = ?", entry_id)

    def at(self, entry_id: int) -> Fight | None:
        """The last fight that had begun when an entry was made."""
        return self._first("first_entry <= ? ORDER BY first_entry DESC", entry_id)

    def from_entry(self, entry_id: int, most: int) -> list[Fight]:
        """That fight, and the next few."""
        start = fight.first_entry if (fight := self.at(entry_id)) else 0
        return self._where("first_entry >= ? ORDER BY first_entry LIMIT ?", start, most)

    def rename(self, character_id: int, was: str, name: str) -> None:
        """A foe who goes by another name keeps that."""
        if (fight := self.running()) and (fighter := fight.fighter(character_id)) and fighter.name == was:
            self.save(fight.with_fighter(replace(fighter, name=name)))

    def forget(self, leaver: Leaver) -> bool:
        fights = self._some_naming(leaver, "fighters", "json_extract(value, '$.character_id')")
        for fight in fights:
            others = tuple(each for each in fight.fighters if each.character_id not in leaver.character_ids)
            self.save(replace(fight, fighters=others))
            self._redraw_later(Subject("fight", fight.id))
        return bool(fights)


class Blows(Records[Blow]):
    table = "blows"
    codec = Codec(Blow, "roll", "tries")

    def of_the_last_fight(self) -> list[Blow]:
        fights = Fights(self._connection, self._party_id)
        fight = fights.get(fights.last_id())
        return self._where("entry_id > ? ORDER BY entry_id", fight.first_entry) if fight else []

    def on(self, victim_id: int, since_entry: int) -> list[Blow]:
        return self._where("victim_id = ? AND entry_id > ? ORDER BY id", victim_id, since_entry)

    def forget(self, leaver: Leaver) -> bool:
        blows = self._some_of(leaver, "victim_id")
        for blow in blows:
            self.save(replace(blow, victim_id=None, victim_name=NOBODY))
            self._redraw_later(Subject("blow", blow.id))
        return bool(blows)
