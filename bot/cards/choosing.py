"""A roll that is being prepared: its real numbers and odds, and what can be changed about it."""

from dataclasses import replace

from bot.cards import arithmetic
from bot.cards.card import Button, Card, Row, Select, control_id, in_rows, selects
from bot.cards.markup import MARKDOWN, dotted, escape, signed, small
from bot.cards.odds import percent
from bot.cards.systems import wording
from bot.cards.systems.tweak import spending_advice
from core import odds
from core.bank import Bank
from core.games import game_of
from core.records.choices import Choice, Prepared
from core.sheet import Boon
from core.sheet_text.writing import particulars
from core.systems import spending
from core.text import shortened

TARGETS = [(f"Target {each}", each) for each in range(2, 16)]
MODIFIERS = [(signed(each) if each else "No modifier", each) for each in range(6, -11, -1)]

_CHANGED = "⚠️ The roll has changed since you chose, or you have rolled, so nothing was thrown."
_STEPS = {"die": Bank(dice=1), "point": Bank(points=1)}


def card(prepared: Prepared) -> Card:
    choice, roll = prepared.choice, prepared.roll
    who = escape(prepared.character_name) + (" steps in" if choice.purpose == "b" else "")
    lines = [
        f"## {percent(odds.chance_of_success(roll, prepared.rules))} to succeed",
        _CHANGED if prepared.has_changed else "",
        dotted(who, arithmetic.subject(roll, MARKDOWN)),
        wording(roll).to_throw(roll),
        *_spending(prepared),
        small(arithmetic.in_full(roll, MARKDOWN)),
        small(f"Bank: {prepared.bank}. What you spend is gone whatever the result." if prepared.bank else ""),
    ]
    rows = selects("Another skill", lambda page: choosing(choice, f"s{page}"), prepared.skills)
    if choice.purpose == "f" and game_of(roll.system).has_targets:
        rows.append(Select("Target", choosing(choice, "t"), TARGETS))
    if choice.purpose != "b":
        rows.append(Select("Modifier", choosing(choice, "m"), MODIFIERS))
    last = [Button("Roll", throwing(prepared), "primary")]
    if prepared.lacks_ranks:
        last.append(Button("Add ranks…", control_id("call_learn", choice.subject_id, choice.character_id)))
    rows += [*in_rows(_blessings(prepared)), _steps(prepared), last]
    return Card(lines, "peril" if choice.purpose == "b" else "plain", rows)


def choosing(choice: Choice, part: str = "") -> str:
    """The id of a control that shows a choice. A list's `part` says which of it the list replaces."""
    return _id("choose", choice, part)


def throwing(prepared: Prepared) -> str:
    """The id of the button that throws a roll as it is shown."""
    return _id("throw", prepared.choice, prepared.mark)


def _id(control: str, choice: Choice, part: str) -> str:
    # A check has no target to choose, so its blessings take that place.
    numbers = choice.target or choice.blessings, choice.modifier, choice.spend.dice, choice.spend.points
    return control_id(
        control, choice.purpose, choice.subject_id, choice.character_id, part, *numbers, choice.name
    )


def _blessings(prepared: Prepared) -> list[Button]:
    def switch(bit: int, boon: Boon) -> Button:
        chosen, label = prepared.choice.blessings, shortened(f"{boon.name} {particulars(boon)}", 60)
        switched = choosing(replace(prepared.choice, blessings=chosen ^ bit))
        return Button(f"✓ {label}", switched, "success") if chosen & bit else Button(label, switched)

    return [switch(1 << place, each) for place, each in enumerate(prepared.circumstances)]


def _spending(prepared: Prepared) -> list[str]:
    if not prepared.bank:
        return []
    spend = prepared.choice.spend
    with_more = {
        name: spending(prepared.roll, spend + more)
        for name, more in _STEPS.items()
        if prepared.bank.covers(spend + more)
    }
    chances = (
        f"Next {name}: {percent(odds.chance_of_success(roll, prepared.rules))}"
        for name, roll in with_more.items()
    )
    advice = spending_advice(prepared.roll, with_more) if with_more else ""
    return [f"Spends **{spend}**", dotted(*chances), advice]


def _steps(prepared: Prepared) -> Row:
    def step(label: str, change: Bank) -> Button:
        after = prepared.choice.spend + change
        is_possible = prepared.bank.covers(after) and after == after.gains
        return Button(label, choosing(replace(prepared.choice, spend=after)), disabled=not is_possible)

    steps = (
        step(f"{signed(sign)} {name}", one if sign > 0 else -one)
        for name, one in _STEPS.items()
        for sign in (-1, 1)
    )
    return list(steps) if prepared.bank else []
