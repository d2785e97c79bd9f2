"""Naming what a roll cost."""

from collections.abc import Iterable, Sequence

from bot.cards.card import OPTIONS_A_LIST, Button, Card, Field, Form, Row, control_id, selects
from bot.cards.markup import escape, small
from bot.cards.sentences import sentence
from bot.cards.systems.tweak import cost_hinted
from core import limits
from core.bag import Bag
from core.records import events
from core.records.log import Entry
from core.records.prep import Clock

_HINTED = {"gear_damaged": "damaged", "important_loss": "lost"}
_MOST_ITEMS = 100


def chooser(entry: Entry, bag: Bag, clocks: Sequence[Clock]) -> Card:
    key, hint = cost_hinted(entry.throw)
    hinted = _HINTED.get(key)
    items = [(item.name, item.id) for item in bag.listed("", "name")[:_MOST_ITEMS]]

    def harming(how: str) -> list[Row]:
        return selects(f"An item is {how}…", lambda page: control_id("cost_item", entry.id, how, page), items)

    ways: dict[str | None, list[Row]] = {
        None: [[Button("A condition…", control_id("cost_condition", entry.id))]],
        "damaged": harming("damaged"),
        "lost": harming("lost"),
    }
    rows = [row for way in sorted(ways, key=lambda way: way != hinted) for row in ways[way]]
    running = [
        (f"{each.title} {each.filled}/{each.steps}" + " (hidden)" * (not each.shown), each.id)
        for each in clocks
        if not each.is_full
    ]
    rows += selects(
        "A clock moves on…", lambda _: control_id("cost_clock", entry.id), running[:OPTIONS_A_LIST]
    )
    lines = [
        f"## What does it cost {escape(entry.name)}?",
        hint,
        small("" if items else "Their bag is empty."),
    ]
    return Card(lines, "secret", rows)


def condition_form(entry: Entry) -> Form:
    fields = [
        Field("name", "Condition", limits.NAME_LENGTH, hint="Twisted ankle"),
        Field("penalty", "Penalty", 4, "1"),
        Field("skills", "Skills that it touches; all if empty", limits.REMARK_LENGTH, required=False),
    ]
    return Form(f"A condition for {entry.name}", control_id("cost_given", entry.id), fields)


def told(consequences: Iterable[Entry], roll: Entry) -> str:
    own = (
        each
        for each in consequences
        if isinstance(each.event, events.Consequence) and each.event.roll_id == roll.id
    )
    return " ".join(f"**Consequence:** {sentence(each)}." for each in own)
