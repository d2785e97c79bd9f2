"""Reports on what a GM puts before the table: speech, clocks and random tables."""

from dataclasses import dataclass
from typing import Self

from core.gate import Public
from core.records.party import Party
from core.records.prep import Clock
from core.records.subjects import Subject


@dataclass(frozen=True, slots=True)
class Speaker:
    """An NPC whom the GM can speak as."""

    id: int
    name: str
    known_as: str


@dataclass(frozen=True, slots=True)
class Bar:
    """All that players see of a clock."""

    title: Public
    filled: int
    steps: int

    @classmethod
    def of(cls, clock: Clock) -> Self:
        return cls(clock.title_for_players, clock.filled, clock.steps)


@dataclass(frozen=True, slots=True)
class ClockReport:
    party: Party
    clock_id: int
    # None while it is hidden, and once it is gone.
    bar: Bar | None

    @property
    def subject(self) -> Subject:
        return Subject("clock", self.clock_id)
