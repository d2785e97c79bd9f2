"""The button that leads a GM back to their scene."""

from dataclasses import replace

from bot.cards.card import Button, Card, Select, control_id
from core.phrases import Phrase

_SCENE = Button(Phrase("Scene"), control_id("scene_open"))
_LEADING_THERE = ("scene_open", "scene_show", "scene_view", "adventure_run", "panel_gm:scene")
# Discord allows a message 40 components, of which a card's frame, text and pictures take up to six.
_MOST_PARTS = 32


def with_a_way_to_the_scene(card: Card) -> Card:
    """A refusal or a question is left alone. So is a page of the panel, since the panel leads there."""
    rows = [row for row in card.rows if row]
    parts = sum(2 if isinstance(row, Select) else 1 + len(row) for row in (*card.first_rows, *rows))
    leads_there = any(each.startswith(_LEADING_THERE) or each == "panel" for each in card.control_ids)
    if (
        leads_there
        or card.tone == "bad"
        or "cancel" in card.control_ids
        or parts + len(card.files) > _MOST_PARTS
    ):
        return card
    return replace(card, rows=[*rows, [_SCENE]])
