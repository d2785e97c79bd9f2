"""A fight's whole board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.cards.card import Button, Card, Row, Select, control_id, selects
from bot.cards.choosing import targets
from bot.cards.health import gauge, health_named
from bot.cards.markup import dotted, escape, listed, small
from bot.cards.rolls import peril_mark
from bot.cards.sizes import MESSAGE, bulk, clipped, squeezed
from core import markers
from core.combat import Health
from core.phrases import Phrase, tr, tr_count
from core.records.boards import Board, Place
from core.records.log import SETBACKS_FOR_A_CUE
from core.sheet import wound_penalty
from core.text import capitalised, fold

_MOST_SKILLS = 50
_BLOW_BUTTONS = 3
END = Phrase("GM: end the fight")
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
    return clipped(
        " ".join(
            tr("{what} wears off {name}.", what=escape(markers.term(what)), name=escape(name))
            for name, what in board.ran_out
        ),
        200,
    )


def still_open(board: Board) -> str:
    return small(
        clipped(tr("Still open: the attack on {names}", names=listed(board.awaited)), 200)
        if board.awaited
        else ""
    )


def fighters(board: Board, room: int, *, in_brief: bool = False) -> list[str]:
    """A line for each fighter, or for each run of numbered foes who are alike, within `room` characters."""
    runs: list[list[Place]] = []
    for place in board.places:
        if runs and _follows(runs[-1][-1], place):
            runs[-1].append(place)
        else:
            runs.append([place])
    shown = [part for run in runs for part in ([run] if len(run) >= _A_MOB else [[each] for each in run])]
    return [_line(board, run, room // len(shown), in_brief) for run in shown]


def _number(place: Place) -> int | None:
    number = place.name.removeprefix(f"{place.group} ")
    return int(number) if place.group and number != place.name and number.isdecimal() else None


def _follows(one: Place, other: Place) -> bool:
    is_alike = (one.group, replace(one.figure, face=other.figure.face)) == (other.group, other.figure)
    return is_alike and (number := _number(one)) is not None and _number(other) == number + 1


def heading(board: Board) -> str:
    if not board.game.has_turns:
        return tr("Fight · target {target}", target=board.target)
    name, (action, actions) = escape(board.current.name) if board.current else "", board.action
    if actions > 1:
        turn = tr("{name}'s turn (action {action} of {actions})", name=name, action=action, actions=actions)
    else:
        turn = tr("{name}'s turn", name=name)
    return dotted(tr("Round {round}", round=board.round), turn if name else "")


def _line(board: Board, run: Sequence[Place], room: int, in_brief: bool) -> str:
    """One line of the board. Where room is short, names and conditions are cut before numbers."""
    place = run[0]
    state = _state(board, place)
    room -= bulk(state) + 15
    mark = "▶ " if board.current in run else ""
    name = squeezed(escape(place.name), room) + (f"–{_number(run[-1])}" if run[1:] else "")
    conditions = squeezed(
        listed(place.figure.briefly if in_brief else place.figure.conditions), room - bulk(name)
    )
    return mark + dotted(f"*{name}*" if place.is_foe else f"**{name}**", state, conditions)


def _state(board: Board, place: Place) -> str:
    if place.setbacks:
        return tr_count("{count:,} setback", "{count:,} setbacks", place.setbacks) + (
            " ⚠️" if place.setbacks >= SETBACKS_FOR_A_CUE else ""
        )
    if not board.game.has_tracks:
        return tr("foe") if place.is_foe else ""
    if track := place.figure.vitality:
        penalty = wound_penalty(track)
        return (
            dotted(gauge(track), (tr("goals −{penalty}", penalty=penalty) if penalty else ""))
            if place.is_up
            else tr("{gauge} down", gauge=gauge(track))
        )
    return health_named(place.figure.health)


def _attack_rows(board: Board) -> list[Row]:
    current, up = board.current, [each for each in board.places if each.is_up]
    current_id = current.id if current else 0
    foes = [(each.name, each.id) for each in up if each.is_foe]
    party: list[tuple[str, object]] = [(each.name, each.id) for each in up if not each.is_foe]

    def attacking(row: object) -> str:
        return control_id("fight_attack", board.id, board.step, row, current_id)

    rows = selects(tr("Attack…"), attacking, foes)
    if current and current.is_foe:
        together = [
            (tr("All {together} attack {name}", together=board.together, name=name), f"all {own}")
            for name, own in party
        ]
        options = together + party if board.together > 1 else party
        rows += selects(
            tr("GM: {name} attacks…", name=current.name), lambda page: attacking(f"f{page}"), options
        )
    buttons = [
        Button(tr("More…"), control_id("fight_more", board.id)),
        Button(tr("Pass"), control_id("fight_pass", board.id, board.step, current_id), disabled=not current),
        Button(tr("GM…"), control_id("fight_gm", board.id)),
    ]
    if board.is_decided:
        buttons.insert(0, Button(END, control_id("fight_end", board.id), "danger"))
    return [*rows, buttons]


def skills(board: Board) -> list[tuple[str, object]]:
    traits = {trait.key: trait.name for each in board.places for trait in each.figure.skills}
    return [(name, name) for name in sorted(traits.values(), key=fold)[:_MOST_SKILLS]]


def target_list(list_id: str) -> Select:
    return Select(tr("GM: the target number"), list_id, targets())


def _skill_rows(board: Board) -> list[Row]:
    return [
        *selects(
            tr("Act with…"),
            lambda page: control_id("fight_skill", board.id, board.step, page, 0, board.target),
            skills(board),
        ),
        target_list(control_id("fight_target", board.id)),
        *_finishing_blows(board),
        [
            Button(tr("My skills…"), control_id("fight_more", board.id)),
            Button(tr("GM…"), control_id("fight_gm", board.id)),
        ],
    ]


def _finishing_blows(board: Board) -> list[Row]:
    """Buttons while they fit in a row. A list takes one more step, since it cannot open a form."""
    victims = [(each.name, each.id) for each in board.places if each.at_mercy]
    if len(victims) <= _BLOW_BUTTONS:
        return [[raise_button(board.id, own, name) for name, own in victims]]
    return selects(
        tr("☠️ GM: the finishing blow on…"), lambda page: control_id("blow_offer", board.id, page), victims
    )


def raise_button(fight_id: int, victim_id: int, name: str) -> Button:
    return Button(finishing(name), control_id("blow_raise", fight_id, victim_id), "danger")


def finishing(name: str) -> str:
    return tr("☠️ GM: finish {name}…", name=name)


def _summary(board: Board, outcome: Sequence[tuple[str, Health | None]]) -> Card:
    states = {each: capitalised(health_named(each)) for each in reversed(get_args(Health))} | {
        None: tr("Fought")
    }
    lines = [
        f"**{label}:** {listed(names)}"
        for state, label in states.items()
        if (names := [name for name, own in outcome if own == state])
    ]
    if not board.game.has_turns:
        return Card([tr("## The fight is over"), *lines])
    return Card(
        [
            tr_count(
                "## The fight is over after {count:,} round",
                "## The fight is over after {count:,} rounds",
                board.round,
            ),
            *lines,
        ]
    )
