"""Naming what a roll cost."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Field, Form, Row, control_id, selects
from bot.cards.markup import bold, dotted, escape, small
from bot.cards.sentences import sentence
from bot.cards.systems.tweak import cost_hinted
from core import limits, markers
from core.bag import Bag, Item
from core.edges import Edge, Plight
from core.phrases import tr
from core.records import events
from core.records.fights import Standing
from core.records.log import Entry
from core.records.prep import Clock
from core.throw import SUCCESSES

_HINTED = {"gear_damaged": "damaged", "important_loss": "lost"}
_MOST_ITEMS = 100
_COUNTS_OFFERED = 3


def chooser(entry: Entry, bag: Bag, clocks: Sequence[Clock], foes: Sequence[Standing] | None) -> Card:
    """`foes` is None outside a fight."""
    key, hint = cost_hinted(entry.throw)
    hinted = _HINTED.get(key)
    items = [
        (item.label(item.quantity), item.id)
        for item in bag.listed("", "name")[: _MOST_ITEMS if foes is None else OPTIONS_A_LIST]
    ]

    def harming(how: str) -> list[Row]:
        label = tr("An item is lost…") if how == "lost" else tr("An item is damaged…")
        return selects(label, lambda page: control_id("cost_item", entry.id, how, page), items)

    ways: dict[str | None, list[Row]] = {
        None: [[Button(tr("A condition…"), control_id("cost_condition", entry.id))]],
        "damaged": harming("damaged"),
        "lost": harming("lost"),
    }
    rows = [row for way in sorted(ways, key=lambda way: way != hinted) for row in ways[way]]
    running = [
        (dotted(f"{each.title} {each.filled}/{each.steps}", "" if each.shown else tr("hidden")), each.id)
        for each in clocks
        if not each.is_full
    ]
    rows += selects(
        tr("A clock moves on…"), lambda _: control_id("cost_clock", entry.id), running[:OPTIONS_A_LIST]
    )
    if foes is not None:
        return _in_a_fight(entry, hint, foes, rows)
    lines = [
        tr("## What does it cost {name}?", name=escape(entry.name)),
        hint,
        small("" if items else tr("Their bag is empty.")),
    ]
    return Card(lines, "secret", rows)


def _in_a_fight(entry: Entry, hint: str, foes: Sequence[Standing], costs: list[Row]) -> Card:
    """A success can help its roller or hinder a foe, a setback has a cost, and a roll can be both."""

    def for_the_roller(steps: Sequence[str], style: Literal["success", "danger"]) -> Row:
        return [Button(markers.term(each), control_id("fight_step", entry.id, each), style) for each in steps]

    rows: list[Row] = []
    if entry.outcome in SUCCESSES:
        felled = [(each.name, f"{each.id} Down") for each in foes]
        hindered = [
            (f"{each.name}: {markers.term(own)}", f"{each.id} {own}")
            for each in foes
            for own in get_args(Plight)
        ]
        rows += [
            for_the_roller(get_args(Edge), "success"),
            *selects(
                tr("Put a foe down…"), lambda page: control_id("foe_step", entry.id, f"d{page}"), felled
            ),
            *selects(tr("A foe is hindered…"), lambda page: control_id("foe_step", entry.id, page), hindered),
        ]
    if entry.throw.is_setback:
        rows += [for_the_roller(get_args(Plight), "danger"), *costs]
    return Card([tr("## What follows for {name}?", name=escape(entry.name)), hint], "secret", rows)


def how_many(entry_id: int, how: str, item: Item) -> Card:
    def button(label: str, count: int) -> Button:
        return Button(label, control_id("cost_count", entry_id, how, item.id, count))

    some = [button(str(count), count) for count in range(1, min(item.quantity, _COUNTS_OFFERED + 1))]
    buttons = [*some, button(tr("All {quantity:,}", quantity=item.quantity), item.quantity)]
    if item.quantity > len(buttons):
        buttons.append(button(tr("Another number…"), 0))
    question = tr("## How many are lost?") if how == "lost" else tr("## How many are damaged?")
    return Card([question, bold(item.label(item.quantity))], "secret", [buttons])


def count_form(entry_id: int, how: str, item: Item) -> Form:
    field = Field("number", tr("How many, of {quantity:,}", quantity=item.quantity), 12)
    return Form(item.name, control_id("cost_count", entry_id, how, item.id, 0), [field])


def condition_form(entry: Entry) -> Form:
    fields = [
        Field("name", tr("Condition"), limits.NAME_LENGTH, hint=tr("Twisted ankle")),
        Field("penalty", tr("Penalty"), 4, "1"),
        Field("skills", tr("Skills that it touches; all if empty"), limits.REMARK_LENGTH, required=False),
    ]
    return Form(tr("A condition for {name}", name=entry.name), control_id("cost_given", entry.id), fields)


def told(consequences: Iterable[Entry], roll: Entry) -> str:
    own = (
        each
        for each in consequences
        if isinstance(each.event, events.Consequence) and each.event.roll_id == roll.id
    )
    return " ".join(tr("**Consequence:** {sentence}.", sentence=sentence(each)) for each in own)
