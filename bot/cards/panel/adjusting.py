"""A roll with a target, a modifier or a spend, and its odds."""

from dataclasses import replace

from bot.cards import arithmetic
from bot.cards.card import OPTIONS_A_LIST, Button, Card, Row, Select, control_id, selects
from bot.cards.markup import MARKDOWN, escape, signed, small
from bot.cards.odds import percent
from core import odds
from core.bank import Bank
from core.records.panel import Adjusted, Adjustment, rollable_names
from core.tweak import TweakRoll

TARGETS = [(f"Target {each}", each) for each in range(2, 16)]
MODIFIERS = [(signed(each) if each else "No modifier", each) for each in range(6, -11, -1)]


def card(report: Adjusted) -> Card:
    character, chosen, roll = report.character, report.adjustment, report.roll

    def choosing(part: str, now: Adjustment = chosen) -> str:
        return control_id(
            "panel_adjust",
            character.id,
            part,
            now.target,
            now.modifier,
            now.spend.dice,
            now.spend.points,
            now.name,
        )

    def step(label: str, change: Bank) -> Button:
        after = chosen.spend + change
        return Button(
            label,
            choosing("spend", replace(chosen, spend=after)),
            disabled=not (report.bank.covers(after) and after == after.gains),
        )

    offered = rollable_names(character, report.party.system)
    is_tweak = isinstance(roll, TweakRoll)
    steps = [
        step("−die", Bank(-1)),
        step("+die", Bank(1)),
        step("−point", Bank(0, -1)),
        step("+point", Bank(0, 1)),
    ]
    rows: list[Row] = [
        *selects(
            "Another skill",
            lambda page: choosing(f"name{page}"),
            [(name, name) for name in offered][: 4 * OPTIONS_A_LIST],
        ),
        *([Select("Target", choosing("target"), TARGETS)] if is_tweak else []),
        Select("Modifier", choosing("modifier"), MODIFIERS),
        steps if is_tweak and report.bank else [],
        [Button("Roll", control_id("panel_roll", character.id, chosen.text), "primary")],
    ]
    lines = [
        f"## {escape(chosen.name)}: {percent(odds.chance_of_success(roll, report.party.rules))} to succeed",
        arithmetic.in_full(roll, MARKDOWN),
        small(f"Bank: {report.bank}" if is_tweak and report.bank else ""),
    ]
    return Card(lines, rows=rows)
