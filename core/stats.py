"""How a party's dice have fallen."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from core import odds
from core.log import Entry
from core.plain import PlainResult
from core.throw import SUCCESSES, Throw
from core.tweak import TweakRoll
from core.victory import VictoryRoll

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
    character_id: int
    characters: tuple[Luck, ...]
    dice: tuple[Faces, ...]


def tally(rolls: Iterable[Entry], character_id: int) -> Stats:
    characters: dict[int | str, Luck] = {}
    faces: Counter[tuple[int, int]] = Counter()
    for entry in rolls:
        throw = entry.throw
        faces.update(zip(_sides(throw), throw.faces, strict=False))
        if isinstance(throw.roll, TweakRoll | VictoryRoll) and not (throw.waiting or throw.roll.practice):
            luck = characters.setdefault(entry.character_id or entry.name, Luck())
            chance = odds.chance_of_success(throw.roll, throw.rules)
            luck.name = entry.name
            luck.outcomes[entry.outcome] += 1
            luck.expected += chance
            luck.variance += chance * (1 - chance)
    dice = (Faces(tuple(faces[sides, face] for face in range(1, sides + 1))) for sides in _UNEVEN_ABOVE)
    busiest_first = sorted(characters.values(), key=lambda luck: -luck.outcomes.total())
    return Stats(character_id, tuple(busiest_first), tuple(die for die in dice if any(die.counts)))


def _sides(throw: Throw) -> Iterator[int]:
    """The die behind each face."""
    if isinstance(result := throw.result, PlainResult):
        return (each.term.sides for each in result.terms for _ in each.faces)
    d10s = throw.roll.dice if isinstance(throw.roll, TweakRoll) else 0
    return (10 if place < d10s else 20 for place in range(len(throw.faces)))
