"""What a character knows, as their player reads it."""

from dataclasses import replace

from bot.cards.card import Card, Row, Select, control_id
from bot.cards.markup import bold, escape, small
from bot.cards.prep import body_of, kind_of
from bot.cards.sizes import long_text, page_of
from core.records.prep import Journal, Note
from core.text import one_line, shortened

_EXCERPT = 280
_NOTES_A_PAGE = 10


def entry(shown: Note) -> Card:
    """A note as a player reads it: none of the GM's own fields."""
    whole = long_text(
        [f"## {escape(shown.title)}"], body_of(shown), [small(f"{kind_of(shown)} · kept in `/journal`")]
    )
    return replace(whole, tone="plain")


def card(report: Journal, page_number: int, search: str) -> Card:
    character = report.character
    notes = [each for each in report.notes if each.matches(search)]
    excerpts = [
        f"{bold(each.title)} · {kind_of(each)}\n{escape(shortened(one_line(body_of(each)), _EXCERPT))}"
        for each in notes
    ]
    page = page_of([excerpt.strip() for excerpt in excerpts], page_number, _NOTES_A_PAGE)
    nothing = (
        f"Nothing matches “{escape(search)}”." if search else "Nothing yet. Clues and handouts are kept here."
    )
    rows: list[Row] = [page.buttons(lambda number: control_id("journal_page", character.id, number, search))]
    if notes:
        options = [(each.title, each.id) for each in notes[page.span]]
        rows.insert(0, Select("Read one in full", control_id("read_entry", character.id), options))
    return Card(
        [f"## {escape(character.name)}'s journal", *(page.lines or [nothing]), small(page.place)],
        "secret",
        rows,
    )
