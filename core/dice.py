"""Where faces come from."""

from collections.abc import Callable, Iterable

from core.phrases import tr, tr_count
from core.refusal import Refusal

Die = Callable[[int], int]
"""Given a number of sides, throws one die."""


class ThrownByHand:
    """A die that shows the given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def __call__(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise Refusal(
                tr_count(
                    "Too few faces: after {count:,} face the roll needs a d{sides}.",
                    "Too few faces: after {count:,} faces the roll needs a d{sides}.",
                    self._used,
                    sides=sides,
                )
            )
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise Refusal(
                tr(
                    "Face number {used} is {face}, which a d{sides} cannot show.",
                    used=self._used,
                    face=face,
                    sides=sides,
                )
            )
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(
                tr(
                    "Too many faces: the roll uses {used}, and {number} were given.",
                    used=self._used,
                    number=len(self._faces),
                )
            )
