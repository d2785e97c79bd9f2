"""Suggestions that show a roll as it will be read."""

from collections.abc import Iterable

from bot.cards import arithmetic, throws
from bot.cards.markup import PLAIN, dotted
from bot.cards.odds import percent
from bot.cards.sizes import SUGGESTION, clipped, length
from core import odds
from core.log import Entry
from core.refusal import Refusal
from core.reports import Preview, Suggestion
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_ARROW = " → "


def suggestions(previews: list[Preview]) -> list[Suggestion]:
    """Only the preview is ever cut. A roll too long to offer gets no others in its place."""
    if previews and length(previews[0].typed) > SUGGESTION:
        return []
    return [Suggestion(_shown(each), each.typed) for each in previews if length(each.typed) <= SUGGESTION]


def numbered_rolls(entries: Iterable[Entry]) -> list[Suggestion]:
    return [
        Suggestion(
            dotted(
                str(entry.number),
                entry.name,
                throws.verdict(entry.throw),
                arithmetic.subject(entry.throw.roll, PLAIN),
            ),
            str(entry.number),
        )
        for entry in entries
    ]


def _shown(preview: Preview) -> str:
    room = SUGGESTION - length(preview.typed + _ARROW)
    return preview.typed + _ARROW + clipped(_reading(preview), room) if room > 1 else preview.typed


def _reading(preview: Preview) -> str:
    match roll := preview.reading:
        case Refusal():
            return roll.cause
        case TweakRoll() | VictoryRoll():
            return dotted(arithmetic.in_short(roll), percent(odds.chance_of_success(roll, preview.rules)))
    return arithmetic.in_short(roll)
