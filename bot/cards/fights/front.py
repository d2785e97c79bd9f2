"""The end of a fight's newest card: whose turn it is, and that turn's controls."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.card import Button, Card, Row, Select, control_id, selects
from bot.cards.fights import board as boards
from bot.cards.markup import dotted, escape, listed, small
from bot.cards.sizes import MESSAGE, bulk, clipped
from core.records.boards import Board
from core.records.subjects import Subject
from core.text import counted

_TARGET_BUTTONS = 4
_LEAST_ROOM = 60

Control = Callable[..., str]
"""Gives a control's id, from what it does and to whom."""


def with_the_turn(card: Card, subject: Subject, board: Board, *, is_open: bool) -> Card:
    """While the card's own attack `is_open`, the turn has not passed on."""
    # A choice is made for the fighter whose turn the card showed, or against the target that it showed.
    shown = board.target if board.game.has_targets else board.current.id if board.current else 0

    def control(doing: str, whom: object = 0) -> str:
        return control_id("fight_turn", subject.id, subject.kind, board.id, board.step, shown, doing, whom)

    others = [Button("Board", control("board")), Button("GM…", control("gm"))]
    if is_open:
        return replace(card, rows=[*card.rows, others])
    room = MESSAGE - bulk("\n".join(card.lines)) - 700
    is_whole = board.is_a_new_round and not board.is_decided and room > _LEAST_ROOM * len(board.places)
    lines = [
        *(boards.fighters(board, room) if is_whole else [_of_note(board)]),
        boards.worn_off(board),
        boards.still_open(board),
        f"### {_decided(board) if board.is_decided else boards.heading(board)}",
    ]
    rows = _attack_rows(board, control) if board.game.has_turns else _skill_rows(board, control)
    if not board.game.has_turns:
        others.insert(0, Button("My skills…", control("more")))
    elif not board.is_decided:
        others[:0] = [Button("More…", control("more")), Button("Pass", control("pass"))]
    # What the card itself still asks for comes first. Details can wait until the end.
    own = [row for row in card.rows if row]
    if own and not isinstance(last := own[-1], Select) and [each.label for each in last] == ["Details"]:
        own, others = own[:-1], [*others, *last]
    return replace(card, lines=[*card.lines, *lines], rows=[*own, *rows, others])


def _decided(board: Board) -> str:
    return (
        "The party is down"
        if any(each.is_up and each.is_foe for each in board.places)
        else "The foes are down"
    )


def _of_note(board: Board) -> str:
    """The edges and the runs of setbacks, which bear on what to do next."""
    notes = (
        (each.name, [*each.figure.edges, *[counted(each.setbacks, "setback")] * bool(each.setbacks)])
        for each in board.places
        if each.is_up
    )
    return small(clipped(dotted(*(f"{escape(name)}: {listed(own)}" for name, own in notes if own)), 200))


def _attack_rows(board: Board, control: Control) -> list[Row]:
    if board.is_decided:
        return [[Button(boards.END, control("end"), "danger")]]
    if not (current := board.current):
        return []
    targets = [each for each in board.places if each.is_up and each.is_foe != current.is_foe]
    targets.sort(key=lambda each: each.id != current.last_target)
    doing, verb = "attack", "GM: attack" if current.is_foe else "Attack"
    if current.is_foe and board.together > 1:
        doing, verb = "mob", "GM: both attack" if board.together == 2 else f"GM: all {board.together} attack"
    is_again = bool(targets) and targets[0].id == current.last_target
    count = len(targets) if len(targets) <= _TARGET_BUTTONS else int(is_again)
    buttons = [Button(f"{verb} {each.name}", control(doing, each.id), "primary") for each in targets[:count]]
    if is_again:
        far = "" if current.last_range == "short" else f"{current.last_range} range"
        buttons = [
            replace(buttons[0], label=dotted(f"{buttons[0].label} again", far)),
            *(replace(each, style="secondary") for each in buttons[1:]),
        ]
    others = [(each.name, each.id) for each in targets[count:]]
    return [buttons, *selects(f"{verb}…", lambda page: control(doing, page), others)]


def _skill_rows(board: Board, control: Control) -> list[Row]:
    victims = [each for each in board.places if each.at_mercy][:_TARGET_BUTTONS]
    return [
        [Button(boards.END, control("end"), "danger")] if board.is_decided else [],
        [Button(boards.finishing(each.name), control("finish", each.id), "danger") for each in victims],
        *selects("Act with…", lambda page: control("skill", page), boards.skills(board)),
        boards.target_list(control("target")),
    ]
