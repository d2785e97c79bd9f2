"""Loot on offer, for the whole table to take from."""

from bot.cards.bags import item_line
from bot.cards.card import Button, Card, Field, Form, Row, control_id, in_rows, selects
from bot.cards.markup import small
from bot.cards.sentences import sentence
from bot.cards.sizes import clipped, first_of
from core import limits
from core.bag import Item
from core.games import Game
from core.records.bags import LootReport
from core.text import shortened

_BUTTONS = 5


def card(report: LootReport) -> Card:
    own, left = report.loot_id, report.left
    choices = [choice for item in left for choice in _choices(item)]
    rows: list[Row] = (
        selects("Take…", lambda page: control_id("loot_picked", own, page), choices)
        if len(choices) > _BUTTONS
        else in_rows(
            [Button(label, control_id("loot_take", own, value), "success") for label, value in choices]
        )
    )
    last = [Button("Split the money", control_id("loot_split", own), "primary")] * any(
        item.is_money and item.quantity > 1 for item in left
    )
    last += [Button("The rest to the stash", control_id("loot_stash", own))] * bool(left)
    lines = [
        "## Loot",
        *(first_of([item_line(item) for item in left], 2500) or ["Nothing is left."]),
        *(small(clipped(sentence(entry), 120)) for entry in report.takings),
    ]
    return Card(lines, "good" if left else "plain", [*rows, last])


def _choices(item: Item) -> list[tuple[str, object]]:
    """Each value is the stack, and how many of it; 0 is all."""
    name = shortened(item.name, 30)
    one = (f"Take {'1 of the ' * (item.quantity > 1)}{name}", f"{item.id} 1")
    whole = (f"Take all {item.quantity:,} {name}", f"{item.id} 0")
    return [one] if item.quantity == 1 else [whole] if item.is_money else [one, whole]


def form(game: Game) -> Form:
    field = Field("items", "What there is", 2 * limits.PLAN_LENGTH, hint=game.loot_example, long=True)
    return Form("Offer loot", control_id("loot_offered"), [field])
