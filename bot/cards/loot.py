"""Loot and shops, for the whole table to take from."""

from collections.abc import Sequence

from bot.cards import log
from bot.cards.bags import item_line, purse, space, with_equipping
from bot.cards.card import Button, Card, Field, Form, Row, control_id, in_rows, selects
from bot.cards.markup import bold, dotted, escape, small
from bot.cards.sentences import money, sentence
from bot.cards.sizes import clipped, first_of
from core import limits, markers
from core.bag import Item
from core.games import Game
from core.phrases import tr, tr_count
from core.records.bags import BagChange, LootReport
from core.records.events import Stocked
from core.records.log import EntryReport
from core.sheet_text.item_stats import write_stats
from core.text import shortened

_BUTTONS = 5


def card(report: LootReport) -> Card:
    own, left = report.loot_id, report.left
    choices = [choice for item in left for choice in _choices(item)]
    rows: list[Row] = (
        selects(tr("Take…"), lambda page: control_id("loot_picked", own, page), choices)
        if len(choices) > _BUTTONS
        else in_rows(
            [Button(label, control_id("loot_take", own, value), "success") for label, value in choices]
        )
    )
    last = [Button(tr("Split the money"), control_id("loot_split", own), "primary")] * any(
        item.is_money and item.quantity > 1 for item in left
    )
    last += [Button(tr("The rest to the stash"), control_id("loot_stash", own))] * bool(left)
    lines = [
        tr("## Loot"),
        *(first_of([item_line(item) for item in left], 2500) or [tr("Nothing is left.")]),
        *(small(clipped(sentence(entry, around=report.around), 200)) for entry in report.takings),
    ]
    return Card(lines, "good" if left else "plain", [*rows, last])


def _choices(item: Item) -> list[tuple[str, object]]:
    """The ways to take from a stack. Each value is its id and how many, where 0 is all."""
    name = shortened(markers.item(item.name), 30)
    label = tr("Take 1 of the {name}", name=name) if item.quantity > 1 else tr("Take {name}", name=name)
    one = (label, f"{item.id} 1")
    whole = (tr("Take all {quantity:,} {name}", quantity=item.quantity, name=name), f"{item.id} 0")
    return [one] if item.quantity == 1 else [whole] if item.is_money else [one, whole]


def form(game: Game) -> Form:
    fields = [
        Field(
            "items",
            tr("Loot, free to take"),
            2 * limits.PLAN_LENGTH,
            "",
            game.loot_example(),
            required=False,
            long=True,
        ),
        Field(
            "wares",
            tr("Or a shop, with prices"),
            2 * limits.PLAN_LENGTH,
            "",
            game.shop_example(),
            required=False,
            long=True,
        ),
    ]
    return Form(tr("Offer loot, or open a shop"), control_id("loot_offered"), fields)


def shop(report: EntryReport, stock: Stocked) -> Card:
    own = report.entry.id
    choices = [
        (tr("Buy {things} · {money}", things=shortened(str(ware.things), 30), money=money(ware.price)), place)
        for place, ware in enumerate(stock.wares)
    ]
    rows = (
        selects(tr("Buy…"), lambda page: control_id("shop_buy", own, page), choices)
        if len(choices) > _BUTTONS
        else in_rows(
            [Button(label, control_id("shop_buy", own, place), "success") for label, place in choices]
        )
    )
    wares = [
        dotted(
            bold(str(ware.things)), escape(money(ware.price)), clipped(escape(write_stats(ware.stats)), 80)
        )
        for ware in stock.wares
    ]
    lines = [
        tr("## For sale"),
        *first_of(wares, 2500),
        *(small(clipped(sentence(each), 120)) for each in report.purchases),
    ]
    return Card(lines, "good", [*rows, [Button(tr("GM: close the shop"), control_id("undo", own))]])


def receipt(change: BagChange) -> Card:
    bag = change.bags[0]
    lines = [f"{sentence(change.entry)}.", purse(bag) or tr("The purse is empty."), small(space(bag))]
    return with_equipping(Card(lines, "good", [log.undo_button(change.entry)]), change)


def taken(change: BagChange) -> Card:
    return with_equipping(Card([f"{sentence(change.entry)}."], "good"), change)


def not_for_sale(causes: Sequence[str]) -> Card:
    heading = tr_count(
        "The shop is open without {count:,} thing that I could not read.",
        "The shop is open without {count:,} things that I could not read.",
        len(causes),
    )
    return Card([heading, *(f"- {escape(cause)}" for cause in causes)], "mixed")
