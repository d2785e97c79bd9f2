"""How a roll was read, and how its numbers arose."""

from bot.cards.markup import Style, dotted
from bot.cards.systems import wording
from core.systems import Roll


def subject(roll: Roll, style: Style) -> str:
    """The traits rolled, and the label."""
    return dotted(*map(style.text, wording(roll).about(roll)))


def notation(roll: Roll) -> str:
    """The dice and what they need, as they could be typed."""
    return wording(roll).notation(roll)


def in_short(roll: Roll) -> str:
    """The dice and what they need, in words."""
    return wording(roll).in_short(roll)


def in_full(roll: Roll, style: Style) -> str:
    return wording(roll).in_full(roll, style)


def called(check: Roll, style: Style) -> str:
    return wording(check).called(check, style)


def needs(roll: Roll) -> str:
    return wording(roll).needs(roll)
