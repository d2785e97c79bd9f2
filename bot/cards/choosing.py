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
from core.phrases import Phrase, tr
from core.records.choices import Choice, Prepared
from core.sheet import Boon
from core.sheet_text.writing import particulars
from core.systems import spending
from core.text import shortened

_STEPS = {"die": Bank(dice=1), "point": Bank(points=1)}
_NEXT = {"die": Phrase("Next die: {percent}"), "point": Phrase("Next point: {percent}")}
_STEP_LABELS = {"die": Phrase("{sign} die"), "point": Phrase("{sign} point")}


def targets() -> list[tuple[str, object]]:
    return [(tr("Target {target}", target=each), each) for each in range(2, 16)]


def modifiers() -> list[tuple[str, object]]:
    return [(signed(each) if each else tr("No modifier"), each) for each in range(6, -11, -1)]


def card(prepared: Prepared) -> Card:
    choice, roll = prepared.choice, prepared.roll
    name = escape(prepared.character_name)
    who = tr("{name} steps in", name=name) if choice.purpose == "b" else name
    lines = [
        tr("## {percent} to succeed", percent=percent(odds.chance_of_success(roll, prepared.rules))),
        tr("⚠️ The roll has changed since you chose, or you have rolled, so nothing was thrown.")
        if prepared.has_changed
        else "",
        dotted(who, arithmetic.subject(roll, MARKDOWN)),
        wording(roll).to_throw(roll),
        *_spending(prepared),
        small(arithmetic.in_full(roll, MARKDOWN)),
        small(
            tr("Bank: {bank}. What you spend is gone whatever the result.", bank=prepared.bank)
            if prepared.bank
            else ""
        ),
    ]
    rows = selects(tr("Another skill"), lambda page: choosing(choice, f"s{page}"), prepared.skills)
    if choice.purpose == "f" and game_of(roll.system).has_targets:
        rows.append(Select(tr("Target"), choosing(choice, "t"), targets()))
    if choice.purpose != "b":
        rows.append(Select(tr("Modifier"), choosing(choice, "m"), modifiers()))
    last = [Button(tr("Roll"), throwing(prepared), "primary")]
    if prepared.lacks_ranks:
        last.append(
            Button(tr("Add ranks…"), control_id("call_learn", choice.subject_id, choice.character_id))
        )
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
        _NEXT[name](percent=percent(odds.chance_of_success(roll, prepared.rules)))
        for name, roll in with_more.items()
    )
    advice = spending_advice(prepared.roll, with_more) if with_more else ""
    return [tr("Spends **{spend}**", spend=spend), dotted(*chances), advice]


def _steps(prepared: Prepared) -> Row:
    def step(label: str, change: Bank) -> Button:
        after = prepared.choice.spend + change
        is_possible = prepared.bank.covers(after) and after == after.gains
        return Button(label, choosing(replace(prepared.choice, spend=after)), disabled=not is_possible)

    steps = (
        step(_STEP_LABELS[name](sign=signed(sign)), one if sign > 0 else -one)
        for name, one in _STEPS.items()
        for sign in (-1, 1)
    )
    return list(steps) if prepared.bank else []
