"""Suggestions that show a roll as it will be read."""

from collections.abc import Iterable

from bot.cards import arithmetic, throws
from bot.cards.markup import PLAIN, dotted
from bot.cards.odds import percent
from bot.cards.sizes import SUGGESTION, clipped, length
from core import odds
from core.log import Entry
from core.notation.previews import ARROW, PLAIN_DICE, REFUSED
from core.refusal import Refusal
from core.reports import Preview, Suggestion
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_SHORTEST_CAUSE = 10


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
    """A preview keeps its ending, by which it is told from whatever is typed after it."""
    start, roll = f"{preview.typed} {ARROW} ", preview.reading
    room = SUGGESTION - length(start)
    if isinstance(roll, Refusal):
        cause = clipped(roll.cause.replace(REFUSED, ""), max(room - 2, _SHORTEST_CAUSE))
        readings = [f"{cause} {REFUSED}"]
    elif isinstance(roll, TweakRoll | VictoryRoll):
        dice, chance = arithmetic.in_short(roll), percent(odds.chance_of_success(roll, preview.rules))
        bonus = arithmetic.helping(roll)
        hints = (
            [f"+{bonus.amount} helps; to hinder, put it after the target", "helps; after vs it hinders"]
            if bonus
            else []
        )
        readings = [dotted(dice, hint, chance) for hint in (*hints, "")]
    else:
        readings = [dotted(arithmetic.in_short(roll), PLAIN_DICE)]
    fitting = (start + reading for reading in readings if length(reading) <= room)
    return preview.typed if ARROW in preview.typed else next(fitting, preview.typed)
