"""Suggestions that show a roll as it will be read."""

from collections.abc import Sequence

from bot.cards import arithmetic, throws
from bot.cards.markup import PLAIN, dotted
from bot.cards.odds import percent
from bot.cards.sizes import SUGGESTION, clipped, length
from bot.cards.systems.tweak import helping
from core.notation.previews import ARROW, PLAIN_DICE, REFUSED
from core.phrases import tr
from core.reading import names
from core.records.log import Entry
from core.records.suggestions import Preview, Suggestion
from core.refusal import Refusal
from core.systems import chance_of

_SHORTEST_CAUSE = 10


def suggestions(previews: list[Preview]) -> list[Suggestion]:
    """Only the preview is ever cut. A roll too long to offer gets no others in its place."""
    if previews and length(previews[0].typed) > SUGGESTION:
        return []
    return [Suggestion(_shown(each), each.typed) for each in previews if length(each.typed) <= SUGGESTION]


def numbered_rolls(entries: Sequence[Entry]) -> list[Suggestion]:
    """Rolls to pick from. One with no number goes by its id."""
    told = (
        dotted(
            str(entry.shown_number or (tr("Hidden") if entry.audience == "gm" else tr("Here"))),
            PLAIN.text(entry.name),
            throws.verdict(entry.throw),
            arithmetic.subject(entry.throw.roll, PLAIN),
        )
        for entry in entries
    )
    labels = names.told_apart(clipped(each, SUGGESTION - 5) for each in told)
    return [
        Suggestion(label, str(entry.number or f"id:{entry.id}"))
        for label, entry in zip(labels, entries, strict=True)
    ]


def _shown(preview: Preview) -> str:
    """A preview keeps its ending, by which it is told from whatever is typed after it."""
    start, roll = f"{preview.typed} {ARROW} ", preview.reading
    room = SUGGESTION - length(start)
    if isinstance(roll, Refusal):
        cause = clipped(roll.cause.replace(REFUSED, ""), max(room - 2, _SHORTEST_CAUSE))
        readings = [f"{cause} {REFUSED}"]
    elif (likelihood := chance_of(roll, preview.rules)) is not None:
        dice, chance = arithmetic.notation(roll), percent(likelihood)
        bonus = helping(roll)
        hints = (
            [
                tr("+{amount} helps; to hinder, put it after the target", amount=bonus.amount),
                tr("helps; after vs it hinders"),
            ]
            if bonus
            else []
        )
        readings = [dotted(dice, hint, chance) for hint in (*hints, "")]
    else:
        readings = [dotted(arithmetic.notation(roll), PLAIN_DICE())]
    fitting = (start + reading for reading in readings if length(reading) <= room)
    return preview.typed if ARROW in preview.typed else next(fitting, preview.typed)
