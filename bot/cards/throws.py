"""A throw in words: its verdict, its faces, and what they came to."""

from dataclasses import replace

from bot.cards.card import Tone
from bot.cards.markup import Style
from bot.cards.pictures import MOST_IN_A_THROW
from bot.cards.systems import wording
from bot.cards.systems.wording import OUTCOMES
from core.throw import WAITING, Throw


def verdict(throw: Throw) -> str:
    return OUTCOMES[WAITING][0]() if throw.waiting else wording(throw.roll).verdict(throw.result)


def tone(throw: Throw) -> Tone:
    return OUTCOMES[throw.outcome][1] if throw.outcome in OUTCOMES else "plain"


def faces(throw: Throw, style: Style) -> str:
    is_too_many = len(throw.faces) > MOST_IN_A_THROW + wording(throw.roll).dice_beside_the_pool
    return wording(throw.roll).faces(throw.result, replace(style, pictures=None) if is_too_many else style)


def explanation(throw: Throw) -> str:
    return wording(throw.roll).explanation(throw.result, throw)


def beyond_the_verdict(throw: Throw) -> str:
    own = wording(throw.roll)
    return (own.beyond_the_verdict or own.explanation)(throw.result, throw)
