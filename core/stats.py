"""How a party's dice have fallen."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from core.records.log import Entry
from core.systems import chance_of, system_of
from core.throw import SUCCESSES

# Fair dice pass each of these one time in a hundred: chi-square by a die's sides, and two-sided normal.
_UNEVEN_ABOVE = {10: 21.666, 20: 36.191}
_UNUSUAL_LUCK_ABOVE = 2.576
# Below this expected count or variance, those approximations do not hold.
_ENOUGH = 5


@dataclass(slots=True)
class Luck:
    name: str = ""
    outcomes: Counter[str] = field(default_factory=Counter)
    expected: float = 0
    variance: float = 0

    @property
    def observed(self) -> int:
        return sum(self.outcomes[outcome] for outcome in SUCCESSES)

    @property
    def unusual(self) -> bool | None:
        """None when there are too few rolls to say."""
        if self.variance < _ENOUGH:
            return None
        return abs(self.observed - self.expected) > _UNUSUAL_LUCK_ABOVE * math.sqrt(self.variance)


@dataclass(frozen=True, slots=True)
class Faces:
    # How often 1, 2, 3… came up.
    counts: tuple[int, ...]

    @property
    def unusual(self) -> bool | None:
        """None when there are too few dice to say."""
        expected = sum(self.counts) / len(self.counts)
        if expected < _ENOUGH:
            return None
        return (
            sum((count - expected) ** 2 / expected for count in self.counts) > _UNEVEN_ABOVE[len(self.counts)]
        )


@dataclass(frozen=True, slots=True)
class Stats:
    # None for the whole party.
    character_id: int | None
    characters: tuple[Luck, ...]
    dice: tuple[Faces, ...]


def tally(rolls: Iterable[Entry], character_id: int | None) -> Stats:
    characters: dict[int | str, Luck] = {}
    faces: Counter[tuple[int, int]] = Counter()
    for entry in rolls:
        throw = entry.throw
        faces.update(zip(system_of(throw.roll).sides(throw.result), throw.faces, strict=False))
        chance = chance_of(throw.roll, throw.rules)
        if chance is not None and not (throw.waiting or throw.is_practice):
            luck = characters.setdefault(entry.character_id or entry.name, Luck())
            luck.name = entry.name
            luck.outcomes[entry.outcome] += 1
            luck.expected += chance
            luck.variance += chance * (1 - chance)
    dice = (Faces(tuple(faces[sides, face] for face in range(1, sides + 1))) for sides in _UNEVEN_ABOVE)
    busiest_first = sorted(characters.values(), key=lambda luck: -luck.outcomes.total())
    return Stats(character_id, tuple(busiest_first), tuple(die for die in dice if any(die.counts)))
