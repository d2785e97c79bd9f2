"""A fight's whole board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.cards.card import Button, Card, Row, Select, control_id, selects
from bot.cards.choosing import TARGETS
from bot.cards.health import gauge
from bot.cards.markup import dotted, escape, listed, small
from bot.cards.rolls import peril_mark
from bot.cards.sizes import MESSAGE, bulk, clipped, squeezed
from core.combat import Health
from core.records.boards import Board, Place
from core.records.log import SETBACKS_FOR_A_CUE
from core.sheet import wound_penalty
from core.text import capitalised, counted, fold

_MOST_SKILLS = 50
_BLOW_BUTTONS = 3
END = "GM: end the fight"
# Fewer like foes than this have a line each.
_A_MOB = 4


def card(board: Board) -> Card:
    if board.outcome is not None:
        return _summary(board, board.outcome)
    lines = [
        f"## {heading(board)}",
        peril_mark(board.in_peril),
        *fighters(board, MESSAGE - 700),
        worn_off(board),
        still_open(board),
    ]
    rows = _attack_rows(board) if board.game.has_contests else _skill_rows(board)
    return Card(lines, "peril" if board.in_peril else "plain", rows)


def worn_off(board: Board) -> str:
    return clipped(" ".join(f"{escape(what)} wears off {escape(name)}." for name, what in board.ran_out), 200)


def still_open(board: Board) -> str:
    return small(clipped(f"Still open: the attack on {listed(board.awaited)}", 200) if board.awaited else "")


def fighters(board: Board, room: int) -> list[str]:
    """A line for each fighter, or for each run of numbered foes who are alike, within `room` characters."""
    runs: list[list[Place]] = []
    for place in board.places:
        if runs and _follows(runs[-1][-1], place):
            runs[-1].append(place)
        else:
            runs.append([place])
    shown = [part for run in runs for part in ([run] if len(run) >= _A_MOB else [[each] for each in run])]
    return [_line(board, run, room // len(shown)) for run in shown]


def _number(place: Place) -> int | None:
    number = place.name.removeprefix(f"{place.group} ")
    return int(number) if place.group and number != place.name and number.isdecimal() else None


def _follows(one: Place, other: Place) -> bool:
    is_alike = (one.group, replace(one.figure, face=other.figure.face)) == (other.group, other.figure)
    return is_alike and (number := _number(one)) is not None and _number(other) == number + 1


def heading(board: Board) -> str:
    if not board.game.has_turns:
        return f"Fight · target {board.target}"
    several = " (action {} of {})".format(*board.action) if board.action[1] > 1 else ""
    return dotted(
        f"Round {board.round}", f"{escape(board.current.name)}'s turn{several}" if board.current else ""
    )


def _line(board: Board, run: Sequence[Place], room: int) -> str:
    """Names and conditions give way before the numbers do."""
    place = run[0]
    state = _state(board, place)
    room -= bulk(state) + 15
    mark = "▶ " if board.current in run else ""
    name = squeezed(escape(place.name), room) + (f"–{_number(run[-1])}" if run[1:] else "")
    conditions = squeezed(listed(place.figure.conditions), room - bulk(name))
    return mark + dotted(f"*{name}*" if place.is_foe else f"**{name}**", state, conditions)


def _state(board: Board, place: Place) -> str:
    if place.setbacks:
        return counted(place.setbacks, "setback") + (" ⚠️" if place.setbacks >= SETBACKS_FOR_A_CUE else "")
    if not board.game.has_tracks:
        return "foe" if place.is_foe else ""
    if track := place.figure.vitality:
        penalty = wound_penalty(track)
        return (
            dotted(gauge(track), f"goals −{penalty}" * bool(penalty))
            if place.is_up
            else f"{gauge(track)} down"
        )
    return place.figure.health or ""


def _attack_rows(board: Board) -> list[Row]:
    current, up = board.current, [each for each in board.places if each.is_up]
    current_id = current.id if current else 0
    foes = [(each.name, each.id) for each in up if each.is_foe]
    party: list[tuple[str, object]] = [(each.name, each.id) for each in up if not each.is_foe]

    def attacking(row: object) -> str:
        return control_id("fight_attack", board.id, board.step, row, current_id)

    rows = selects("Attack…", attacking, foes)
    if current and current.is_foe:
        together = [(f"All {board.together} attack {name}", f"all {own}") for name, own in party]
        options = together + party if board.together > 1 else party
        rows += selects(f"GM: {current.name} attacks…", lambda page: attacking(f"f{page}"), options)
    buttons = [
        Button("More…", control_id("fight_more", board.id)),
        Button("Pass", control_id("fight_pass", board.id, board.step, current_id), disabled=not current),
        Button("GM…", control_id("fight_gm", board.id)),
    ]
    if board.is_decided:
        buttons.insert(0, Button(END, control_id("fight_end", board.id), "danger"))
    return [*rows, buttons]


def skills(board: Board) -> list[tuple[str, object]]:
    traits = {trait.key: trait.name for each in board.places for trait in each.figure.skills}
    return [(name, name) for name in sorted(traits.values(), key=fold)[:_MOST_SKILLS]]


def target_list(list_id: str) -> Select:
    return Select("GM: the target number", list_id, TARGETS)


def _skill_rows(board: Board) -> list[Row]:
    return [
        *selects(
            "Act with…",
            lambda page: control_id("fight_skill", board.id, board.step, page, 0, board.target),
            skills(board),
        ),
        target_list(control_id("fight_target", board.id)),
        *_finishing_blows(board),
        [
            Button("My skills…", control_id("fight_more", board.id)),
            Button("GM…", control_id("fight_gm", board.id)),
        ],
    ]


def _finishing_blows(board: Board) -> list[Row]:
    """Buttons while they fit in a row. A list takes one more step, since it cannot open a form."""
    victims = [(each.name, each.id) for each in board.places if each.at_mercy]
    if len(victims) <= _BLOW_BUTTONS:
        return [[raise_button(board.id, own, name) for name, own in victims]]
    return selects(
        "☠️ GM: the finishing blow on…", lambda page: control_id("blow_offer", board.id, page), victims
    )


def raise_button(fight_id: int, victim_id: int, name: str) -> Button:
    return Button(finishing(name), control_id("blow_raise", fight_id, victim_id), "danger")


def finishing(name: str) -> str:
    return f"☠️ GM: finish {name}…"


def _summary(board: Board, outcome: Sequence[tuple[str, Health | None]]) -> Card:
    lines = [
        f"**{capitalised(state or 'fought')}:** {listed(names)}"
        for state in (*reversed(get_args(Health)), None)
        if (names := [name for name, own in outcome if own == state])
    ]
    rounds = f" after {counted(board.round, 'round')}" if board.game.has_turns else ""
    return Card([f"## The fight is over{rounds}", *lines])
