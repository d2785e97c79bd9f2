"""A throw in words: its verdict, its faces, and what they came to."""

from bot.cards.card import Tone
from bot.cards.markup import Style
from bot.cards.systems import wording
from bot.cards.systems.wording import OUTCOMES
from core.throw import WAITING, Throw


def verdict(throw: Throw) -> str:
    return OUTCOMES[WAITING][0] if throw.waiting else wording(throw.roll).verdict(throw.result)


def tone(throw: Throw) -> Tone:
    return OUTCOMES[throw.outcome][1] if throw.outcome in OUTCOMES else "plain"


def faces(throw: Throw, style: Style) -> str:
    return wording(throw.roll).faces(throw.result, style)


def explanation(throw: Throw) -> str:
    return wording(throw.roll).explanation(throw.result, throw)
