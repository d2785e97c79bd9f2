"""What a fight has ready-made: edges, the acts that give them, and the steps by which a tweak fight turns."""

from typing import Literal

from core.check import Condition
from core.games import Game

Edge = Literal["Cover", "Aim", "High ground"]
Stance = Literal["Cover", "Aim", "Full defence"]
"""What a fighter can spend an action on."""

Plight = Literal["Disarmed", "Knocked down", "Cornered"]

Step = Edge | Plight | Literal["Down"]
"""What a GM can follow a roll with, in a tweak fight."""

ALL_OUT_BONUS = 4
ALL_OUT = Condition("All-out attack", 4, side="defence", lasts="fight")
FULL_DEFENCE = Condition("Full defence", -4, side="defence", lasts="fight")
DOWN = Condition("Down", 0, lasts="fight", downs=True)

_IN_CONTESTS: dict[Edge, Condition] = {
    "Cover": Condition("Cover", -2, side="defence", lasts="fight"),
    "Aim": Condition("Aim", -2, side="attack", lasts="roll"),
    "High ground": Condition("High ground", -1, side="attack", lasts="fight"),
}


def edge(name: Edge, game: Game) -> Condition:
    """One of the ready-made edges. Without contests there are no sides, and each edge helps any roll by 1."""
    condition = _IN_CONTESTS[name]
    return condition if game.has_contests else Condition(name, -1, lasts=condition.lasts)


def step(name: Step, game: Game) -> Condition:
    if name in _IN_CONTESTS:
        return edge(name, game)
    return DOWN if name == "Down" else Condition(name, 1, lasts="fight")
