"""The pictures of dice: which there are, and what they are called."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.cards.markup import Style
from core.victory import HIGHEST_HIT

Look = Literal["hit", "vp", "miss", "botch", "tweak", "critical"]
MOST_IN_A_THROW = 30


class Picture(NamedTuple):
    sides: int
    face: int
    look: Look

    @property
    def name(self) -> str:
        """As a screen reader says it: “d20 7 hit”."""
        return f"d{self.sides}_{self.face}_{self.look}"


_FACES: dict[tuple[int, Look], range] = {
    (10, "hit"): range(1, 11),
    (10, "miss"): range(1, 11),
    (20, "vp"): range(1, HIGHEST_HIT + 1),
    (20, "hit"): range(1, 21),
    (20, "miss"): range(1, 21),
    (20, "botch"): range(HIGHEST_HIT + 1, 21),
    (20, "tweak"): range(2, 20),
    (20, "critical"): range(1, 21),
}
ALL = tuple(Picture(sides, face, look) for (sides, look), faces in _FACES.items() for face in faces)


def shown(style: Style, dice: Iterable[Picture]) -> str:
    return "".join(style.pictures[each.name] for each in dice) if style.pictures else ""
