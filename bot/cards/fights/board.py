"""The one public message of a fight."""

from dataclasses import replace
from typing import get_args

from bot.cards import rolls
from bot.cards.card import Button, Card, Row, Select, control_id, selects
from bot.cards.markup import dotted, escape, listed, small
from bot.cards.panel.adjusting import TARGETS
from bot.cards.sheets import bar
from bot.cards.sizes import MESSAGE, bulk, clipped, squeezed
from core import limits
from core.combat import Health, health
from core.records.fights import Fight, FightReport, Standing
from core.records.log import SETBACKS_FOR_A_CUE
from core.text import capitalised, counted, fold

_MOST_SKILLS = 50
_BLOW_BUTTONS = 3
# What is left for each fighter's line, the widest name included, when the board is full.
_LINE = (MESSAGE - 500) // limits.FIGHTERS


def card(report: FightReport) -> Card:
    fight = report.fight
    if fight.ended:
        return _summary(fight)
    room = max((MESSAGE - 500) // max(len(report.standings), 1), _LINE)
    lines = [
        f"## {_heading(report)}",
        rolls.peril_mark(replace(report.party, peril_reason=""), report.party.peril == "on"),
        *(_line(report, each, room) for each in report.standings),
        small(
            clipped(
                f"Still open: the attack on {listed(dict.fromkeys(name for _, name in report.awaited))}", 200
            )
            if report.awaited
            else ""
        ),
    ]
    return Card(
        lines,
        "peril" if lines[1] else "plain",
        _victory_rows(report) if fight.system == "victory" else _tweak_rows(report),
    )


def _heading(report: FightReport) -> str:
    if report.fight.system == "tweak":
        return f"Fight · target {report.fight.target}"
    current = report.current
    several = (
        f" (action {current.fighter.used + 1} of {current.fighter.actions})"
        if current and current.fighter.actions > 1
        else ""
    )
    return dotted(f"Round {report.fight.round}", f"{escape(current.name)}'s turn{several}" if current else "")


def _line(report: FightReport, standing: Standing, room: int) -> str:
    """Names and conditions give way before the numbers do."""
    character, sheet = standing.character, standing.character.equipped
    if report.fight.system == "tweak":
        state = (
            counted(standing.setbacks, "setback") + " ⚠️" * (standing.setbacks >= SETBACKS_FOR_A_CUE)
            if standing.setbacks
            else "foe" * standing.fighter.is_foe
        )
    elif character.is_npc or not (track := sheet.vitality):
        state = health(sheet) or ""
    else:
        state = f"{bar(track)} {track.left}/{track.value}" + " down" * standing.is_down
    room -= bulk(state) + 12
    mark = "▶ " if standing == report.current else ""
    name = squeezed(escape(standing.name), room)
    held = listed(each.name for each in character.conditions if each.name not in standing.fighter.secrets)
    conditions = squeezed(held, room - bulk(name)) if held else ""
    return mark + dotted(f"*{name}*" if standing.fighter.is_foe else f"**{name}**", state, conditions)


def _victory_rows(report: FightReport) -> list[Row]:
    ids = report.fight.id, report.fight.step
    foes = [(each.name, each.id) for each in report.up if each.fighter.is_foe]
    party: list[tuple[str, object]] = [(each.name, each.id) for each in report.up if not each.fighter.is_foe]
    rows = selects("Attack…", lambda page: control_id("fight_attack", *ids, page), foes)
    if (current := report.current) and current.fighter.is_foe:
        together = [(f"All {len(report.group)} attack {name}", f"all {own}") for name, own in party]
        options = together * (len(report.group) > 1) + party
        rows += selects(
            f"GM: {current.name} attacks…", lambda page: control_id("fight_attack", *ids, f"f{page}"), options
        )
    buttons = [
        Button("More…", control_id("fight_more", report.fight.id)),
        Button("Pass", control_id("fight_pass", *ids), disabled=not current),
        Button("GM…", control_id("fight_gm", report.fight.id)),
    ]
    return [*rows, buttons]


def _tweak_rows(report: FightReport) -> list[Row]:
    fight = report.fight
    traits = {
        t.key: t.name
        for each in report.standings
        if not each.character.is_npc
        for t in each.character.sheet.traits
    }
    skills = [(name, name) for name in sorted(traits.values(), key=fold)[:_MOST_SKILLS]]
    return [
        *selects(
            "Act with…",
            lambda page: control_id("fight_skill", fight.id, fight.step, page, 0, fight.target),
            skills,
        ),
        Select("GM: the target", control_id("fight_target", fight.id), TARGETS),
        *_finishing_blows(report),
        [
            Button("My skills…", control_id("fight_more", fight.id)),
            Button("GM…", control_id("fight_gm", fight.id)),
        ],
    ]


def _finishing_blows(report: FightReport) -> list[Row]:
    """Buttons while they fit in a row. A list takes one more step, since it cannot open a form."""
    at_mercy = [each for each in report.standings if each.at_mercy]
    if len(at_mercy) <= _BLOW_BUTTONS:
        return [[raise_button(report, each) for each in at_mercy]]
    victims = [(each.name, each.id) for each in at_mercy]
    return selects(
        "☠️ GM: the finishing blow on…", lambda page: control_id("blow_offer", report.fight.id, page), victims
    )


def raise_button(report: FightReport, victim: Standing) -> Button:
    return Button(
        f"☠️ GM: finish {victim.name}…", control_id("blow_raise", report.fight.id, victim.id), "danger"
    )


def _summary(fight: Fight) -> Card:
    by_health: dict[str, list[str]] = {}
    for fighter in fight.fighters:
        by_health.setdefault(fighter.health or "", []).append(fighter.name)
    titles = [*reversed(get_args(Health)), ""]
    lines = [
        f"**{capitalised(each or 'fought')}:** {listed(by_health[each])}"
        for each in titles
        if each in by_health
    ]
    rounds = f" after {counted(fight.round, 'round')}" if fight.system == "victory" else ""
    return Card([f"## The fight is over{rounds}", *lines])
