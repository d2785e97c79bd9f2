"""Choosing a ready-made character, and naming them."""

from bot.cards.card import Button, Card, Field, Form, Row, control_id
from bot.cards.markup import bold, dotted, escape
from bot.cards.sizes import page_by_count
from core import limits
from core.phrases import Phrase, tr
from core.ready_made import ReadyMade
from core.records.campaign import Offered
from core.text import shortened

_A_PAGE = 6
_A_ROW = 3
_A_CONCEPT = 110
PASTE = Button(Phrase("Paste a sheet…"), control_id("panel_go", "paste"))


def card(offered: Offered, page_number: int) -> Card:
    page = page_by_count(len(offered.characters), page_number, _A_PAGE)
    shown = {key: each.translated for key, each in list(offered.characters.items())[page.span]}
    lines = [dotted(bold(each.title), escape(shortened(each.concept, _A_CONCEPT))) for each in shown.values()]
    buttons = [
        Button(shortened(each.title, 30), control_id("start_as", key), "primary")
        for key, each in shown.items()
    ]
    rows: list[Row] = [buttons[:_A_ROW], buttons[_A_ROW:]]
    rows.append([*page.buttons(lambda number: control_id("start_page", number)), PASTE])
    return Card([tr("### Who will you be?"), *lines], rows=rows)


def form(key: int, chosen: ReadyMade, *, has_a_name: bool) -> Form:
    name = chosen.title[: limits.NAME_LENGTH] if has_a_name else ""
    return Form(
        chosen.translated.title,
        control_id("start_named", key),
        [Field("name", tr("Your name"), limits.NAME_LENGTH, name)],
    )
