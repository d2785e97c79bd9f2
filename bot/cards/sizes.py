"""Keeping cards within Discord's limits, by paging where possible and shortening where not."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.cards.card import Button, Card, File, Row, Select
from bot.cards.markup import escape, small
from core.phrases import tr
from core.records.illustrations import Illustrations

MESSAGE = 4000
SUGGESTION = 100
OPTION_LABEL = 100
BUTTON_LABEL = 80
# Discord fails on a card whose strings come to about 10,000 bytes of UTF-8, however few its characters.
_CARD_BYTES = 9900
_TEXT_BYTES = 9000
_SHORTEST_LINE = 20
_PAGE = 2800


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    kept = text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\ ") + "…"


def bulk(text: str) -> int:
    """How much of a message some text takes up: its length, or more where its letters take many bytes."""
    return len(text) if text.isascii() else max(length(text), -(-len(text.encode()) * MESSAGE // _TEXT_BYTES))


def fits(lines: Iterable[str]) -> bool:
    return bulk("\n".join(lines)) <= MESSAGE


def squeezed(text: str, room: int) -> str:
    """Text cut down to a share of a message."""
    most = room
    while bulk(kept := clipped(text, max(most, 1))) > room and most > 1:
        most = most * 9 // 10
    return kept


class Layout(NamedTuple):
    """A card's two texts, and how long a label in its lists may be."""

    text: str
    foot: str
    label_room: int


def laid_out(card: Card) -> Layout:
    """A card within Discord's limits. The labels of its lists give way first, and then its longest lines."""
    texts, room = _fitted(card, _CARD_BYTES), OPTION_LABEL
    while (spare := _spare_bytes(card, room)) < _bytes(texts) and room > _SHORTEST_LINE:
        room = room * 9 // 10
    return Layout(*(texts if _bytes(texts) <= spare else _fitted(card, spare)), room)


def _fitted(card: Card, most_bytes: int) -> tuple[str, str]:
    parts = [[line for line in part if line] for part in (card.lines, card.foot)]
    most = MESSAGE
    while not fits(texts := ["\n".join(part) for part in parts if part]) or _bytes(texts) > most_bytes:
        most = most * 9 // 10
        if most < _SHORTEST_LINE:
            return squeezed("\n".join(texts), min(MESSAGE, most_bytes * MESSAGE // _TEXT_BYTES)), ""
        parts = [[clipped(line, most) for line in part] for part in parts]
    return "\n".join(parts[0]), "\n".join(parts[1])


def _spare_bytes(card: Card, label_room: int) -> int:
    """What is left for a card's text after all its other strings."""
    pictures = filter(None, (*card.pictures, card.portrait))
    strings = [each for picture in pictures for each in (picture.address, picture.alt)]
    strings += (f"attachment://{each.name}{each.alt}" for each in card.files)
    for row in (*card.first_rows, *card.rows):
        if isinstance(row, Select):
            options = (f"{clipped(label, label_room)}{value}" for label, value in row.options)
            strings += (row.id, row.placeholder, *options)
        else:
            strings += (each.id + clipped(str(each.label), BUTTON_LABEL) for each in row)
    return _CARD_BYTES - _bytes(strings)


def _bytes(texts: Iterable[str]) -> int:
    return len("".join(texts).encode())


@dataclass(frozen=True, slots=True)
class Page:
    lines: Sequence[str]
    # Which of all the lines these are.
    span: slice
    number: int
    count: int

    def buttons(self, control_for: Callable[[int], str]) -> list[Button]:
        if self.count == 1:
            return []
        return [
            Button(tr("Previous"), control_for(self.number - 1), disabled=self.number == 1),
            Button(tr("Next"), control_for(self.number + 1), disabled=self.number == self.count),
        ]

    @property
    def place(self) -> str:
        return tr("Page {number} of {count}", number=self.number, count=self.count) if self.count > 1 else ""


def page_of(lines: Sequence[str], number: int, most_lines: int = 25) -> Page:
    """Pages count from 1. One past the end gives the last, since the list may have shrunk."""
    starts, used = [0], 0
    for place, line in enumerate(lines):
        if place > starts[-1] and (used + bulk(line) > _PAGE or place - starts[-1] == most_lines):
            starts.append(place)
            used = 0
        used += bulk(line) + 1
    number = min(max(number, 1), len(starts))
    span = slice(starts[number - 1], starts[number] if number < len(starts) else None)
    return Page(lines[span], span, number, len(starts))


def page_by_count(count: int, number: int, a_page: int) -> Page:
    """For a list too long to put into words whole: the page has its span, and no lines."""
    pages = max(-(-count // a_page), 1)
    number = min(max(number, 1), pages)
    return Page((), slice((number - 1) * a_page, number * a_page), number, pages)


def first_of(lines: Sequence[str], most: int) -> list[str]:
    """As many lines as fit in `most` characters, and a count of the rest."""
    for place, line in enumerate(lines):
        most -= bulk(line) + 1
        if most < 0:
            return [*lines[:place], tr("…and {number:,} more", number=len(lines) - place)]
    return list(lines)


def long_text(
    head: Sequence[str],
    text: str,
    foot: Sequence[str],
    rows: Sequence[Row] = (),
    pictures: Illustrations = (),
) -> Card:
    """Text too long for one message comes whole as a file beside it."""
    return with_the_whole_text(Card([*head, escape(text), *foot], "secret", rows, pictures=pictures), text)


def with_the_whole_text(card: Card, text: str) -> Card:
    """A card with some text attached, unless it has room to show all that it holds."""
    # A button or two may yet be added.
    if fits(card.lines) and _bytes(card.lines) + _CARD_BYTES - _TEXT_BYTES <= _spare_bytes(
        card, OPTION_LABEL
    ):
        return card
    whole = File("whole-text.txt", text.encode())
    return replace(
        card, lines=[*card.lines, small(tr("The whole text is attached."))], files=[*card.files, whole]
    )
