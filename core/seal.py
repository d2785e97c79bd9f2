"""Sealed dice: faces that follow from a secret whose hash was published beforehand."""

import hashlib
import hmac
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from core.dice import Die
from core.limits import Count, DiscordId
from core.phrases import tr
from core.refusal import Refusal

_WORD = 2**32


@dataclass(frozen=True, slots=True)
class Draw:
    """Dice thrown together from a session's secret: with the secret, enough to throw them again."""

    interaction: DiscordId
    place: Count
    count: Count


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def sealed_face(secret: str, interaction: str, place: int, index: int, sides: int) -> int:
    # Values past the last whole multiple of `sides` would favour low faces, so they are passed over.
    fair_below = _WORD - _WORD % sides
    digests = (
        hmac.digest(secret.encode(), f"{interaction}:{place}:{index}:{attempt}".encode(), "sha256")
        for attempt in itertools.count()
    )
    words = (int.from_bytes(digest[:4], "big") for digest in digests)
    return next(word for word in words if word < fair_below) % sides + 1


class SealedDie:
    """The dice of one roll within one interaction."""

    def __init__(self, secret: str, interaction: str, place: int) -> None:
        self._secret = secret
        self.draw = Draw(interaction, place, 0)

    def __call__(self, sides: int) -> int:
        interaction, place, index = self.draw.interaction, self.draw.place, self.draw.count
        self.draw = Draw(interaction, place, index + 1)
        return sealed_face(self._secret, interaction, place, index, sides)


def redraw(secret: str, draws: Iterable[Draw]) -> Die:
    """A die that throws recorded draws again."""
    sources = ((draw, index) for draw in draws for index in range(draw.count))

    def die(sides: int) -> int:
        if not (source := next(sources, None)):
            raise Refusal(tr("The roll needs more dice than were drawn."))
        draw, index = source
        return sealed_face(secret, draw.interaction, draw.place, index, sides)

    return die
