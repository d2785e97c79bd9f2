"""Fights, and their finishing blows."""

from dataclasses import replace

from bot.store.records import Codec, Records
from core import limits
from core.records.blows import Blow
from core.records.fights import Fight
from core.records.forgetting import NOBODY, Leaver
from core.records.subjects import Subject


class Fights(Records[Fight]):
    table = "fights"
    codec = Codec(Fight, "fighters", "pending", "front")

    def running(self) -> list[Fight]:
        """The fights that are running. Each group has at most one."""
        return self._until_a_change("running", lambda: self._where("NOT ended"), self.writes)

    def holding(self, character_id: int) -> list[Fight]:
        return [each for each in self.running() if each.fighter(character_id)]

    def last_of(self, group_id: int) -> Fight | None:
        running = (each for each in self.running() if each.group_id == group_id)
        return next(running, None) or self._first(
            "ended AND group_id = ? ORDER BY first_entry DESC", group_id
        )

    def next_after(self, group_id: int, entry_id: int) -> Fight | None:
        running = (
            each for each in self.running() if each.group_id == group_id and each.first_entry > entry_id
        )
        clause = "ended AND group_id = ? AND first_entry > ? ORDER BY first_entry"
        return self._first(clause, group_id, entry_id) or next(running, None)

    def of_blow(self, blow: Blow) -> Fight | None:
        return self.get(blow.fight_id) if blow.fight_id else self._at(blow.entry_id)

    def begun_by(self, entry_id: int) -> Fight | None:
        return self._first("first_entry = ?", entry_id)

    def _at(self, entry_id: int) -> Fight | None:
        """The last fight that had begun when an entry was made."""
        return self._first("first_entry <= ? ORDER BY first_entry DESC", entry_id)

    def from_entry(self, entry_id: int, most: int) -> list[Fight]:
        """Those that may have been running when an entry was made, and the next few."""
        begun = self._where("first_entry <= ? ORDER BY first_entry DESC LIMIT ?", entry_id, limits.GROUPS + 1)
        return begun + self._where("first_entry > ? ORDER BY first_entry LIMIT ?", entry_id, most)

    def rename(self, character_id: int, was: str, name: str) -> None:
        """Rename a character on the boards. A foe who goes by another name keeps that."""
        for fight in self.running():
            if (fighter := fight.fighter(character_id)) and fighter.name == was:
                self.save(fight.with_fighter(replace(fighter, name=name)))

    def forget(self, leaver: Leaver) -> bool:
        fights = self._some_naming(leaver, "fighters", "json_extract(value, '$.character_id')")
        for fight in fights:
            others = tuple(each for each in fight.fighters if each.character_id not in leaver.character_ids)
            self.save(replace(fight, fighters=others))
            self.redraw_later(Subject("fight", fight.id))
        return bool(fights)


class Blows(Records[Blow]):
    table = "blows"
    codec = Codec(Blow, "roll", "tries")

    def of_the_last_fight(self, group_id: int) -> list[Blow]:
        fight = Fights(self._connection, self._party_id).last_of(group_id)
        clause = "entry_id > ? AND fight_id IN (0, ?) ORDER BY entry_id"
        return self._where(clause, fight.first_entry, fight.id) if fight else []

    def raised_by(self, entry_id: int) -> Blow | None:
        return self._first("entry_id = ?", entry_id)

    def on(self, victim_id: int, since_entry: int) -> list[Blow]:
        return self._where("victim_id = ? AND entry_id > ? ORDER BY id", victim_id, since_entry)

    def forget(self, leaver: Leaver) -> bool:
        blows = self._some_of(leaver, "victim_id")
        for blow in blows:
            self.save(replace(blow, victim_id=None, victim_name=NOBODY))
            self.redraw_later(Subject("blow", blow.id))
        return bool(blows)
