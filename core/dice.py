"""Where faces come from."""

from collections.abc import Callable, Iterable

from core.refusal import Refusal
from core.text import counted

Die = Callable[[int], int]
"""Given a number of sides, throws one die."""


class ThrownByHand:
    """A die that shows the given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def __call__(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise Refusal(f"Too few faces: after {counted(self._used, 'face')} the roll needs a d{sides}.")
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise Refusal(f"Face number {self._used} is {face}, which a d{sides} cannot show.")
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(f"Too many faces: the roll uses {self._used}, and {len(self._faces)} were given.")
