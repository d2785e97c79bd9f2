"""An estimate of whether a card fits one phone screen. The sizes are the demo's, at 390 pixels wide."""

import re
import textwrap

from bot.cards.card import Card, Row, Select

_SCREEN = 620
# The sender's name above a private card, and the card's own margins.
_FRAME = 125
_LETTERS, _LINE = 28, 22
_SMALL_LETTERS, _SMALL_LINE = 34, 19
_ROW, _ROW_LETTERS, _BUTTON_PADDING = 40, 36, 4
_UNSEEN = re.compile(r"^(?:-#|#+|>) |\*\*|\\")


def fits(card: Card) -> bool:
    lines = (line for each in (*card.lines, *card.foot) for line in each.splitlines())
    rows = (*card.first_rows, *card.rows)
    return _FRAME + sum(map(_height_of_line, lines)) + sum(map(_height_of_row, rows)) <= _SCREEN


def _height_of_line(line: str) -> int:
    letters, height = (_SMALL_LETTERS, _SMALL_LINE) if line.startswith("-# ") else (_LETTERS, _LINE)
    return height * len(textwrap.wrap(_UNSEEN.sub("", line), letters))


def _height_of_row(row: Row) -> int:
    if isinstance(row, Select):
        return _ROW
    height, room = 0, 0
    for width in (len(str(button.label)) + _BUTTON_PADDING for button in row):
        if width > room:
            height, room = height + _ROW, _ROW_LETTERS
        room -= width
    return height
