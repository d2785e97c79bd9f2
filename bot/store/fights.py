"""Fights, and their finishing blows."""

from dataclasses import replace

from bot.store.records import Codec, Records
from core.records.blows import Blow
from core.records.fights import Fight
from core.records.forgetting import NOBODY, Leaver


class Fights(Records[Fight]):
    table = "fights"
    codec = Codec(Fight, "fighters", "pending")

    def running(self) -> Fight | None:
        return self._first("NOT ended")

    def running_id(self) -> int:
        """0 when there is none."""
        return self._value("coalesce(max(id), 0)", "NOT ended")

    def forget(self, leaver: Leaver) -> None:
        for fight in self.all():
            others = tuple(each for each in fight.fighters if each.character_id not in leaver.character_ids)
            if others != fight.fighters:
                self.save(replace(fight, fighters=others))


class Blows(Records[Blow]):
    table = "blows"
    codec = Codec(Blow, "roll", "tries")

    def on(self, victim_id: int, since_entry: int) -> list[Blow]:
        return self._where("victim_id = ? AND entry_id > ? ORDER BY id", victim_id, since_entry)

    def forget(self, leaver: Leaver) -> None:
        for character_id in leaver.character_ids:
            for blow in self.on(character_id, 0):
                self.save(replace(blow, victim_id=None, victim_name=NOBODY))
