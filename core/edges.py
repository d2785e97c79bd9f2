"""The three ready-made edges of a fight."""

from typing import Literal

from core.check import Condition
from core.games import Game

Edge = Literal["Cover", "Aim", "High ground"]

_IN_CONTESTS: dict[Edge, Condition] = {
    "Cover": Condition("Cover", -2, side="defence", lasts="fight"),
    "Aim": Condition("Aim", -2, side="attack", lasts="roll"),
    "High ground": Condition("High ground", -1, side="attack", lasts="fight"),
}


def edge(name: Edge, game: Game) -> Condition:
    """Without contests there are no sides, and each edge helps any roll by 1."""
    condition = _IN_CONTESTS[name]
    return condition if game.has_contests else Condition(name, -1, lasts=condition.lasts)
