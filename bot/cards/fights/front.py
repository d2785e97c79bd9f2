"""The end of a fight's newest card: whose turn it is, and that turn's controls."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.card import Button, Card, Row, Select, control_id, selects
from bot.cards.fights import board as boards
from bot.cards.markup import dotted, escape, listed, small
from bot.cards.sizes import MESSAGE, bulk, clipped
from core import markers
from core.phrases import Phrase, tr, tr_count
from core.records.boards import Board
from core.records.subjects import Subject

_TARGET_BUTTONS = 4
_LEAST_ROOM = 60
_DETAILS = ("contest_details", "roll_details")

# The labels for a player, one foe, two and more: of a target, of the last target, and of their list.
_ATTACKING = (
    (Phrase("Attack {name}"), Phrase("Attack {name} again"), Phrase("Attack…")),
    (Phrase("GM: attack {name}"), Phrase("GM: attack {name} again"), Phrase("GM: attack…")),
    (Phrase("GM: both attack {name}"), Phrase("GM: both attack {name} again"), Phrase("GM: both attack…")),
    (
        Phrase("GM: all {number} attack {name}"),
        Phrase("GM: all {number} attack {name} again"),
        Phrase("GM: all {number} attack…"),
    ),
)

Control = Callable[..., str]
"""Gives a control's id, from what it does and to whom."""


def with_the_turn(card: Card, subject: Subject, board: Board, *, is_open: bool) -> Card:
    """A card with the fight's next turn added. While its own attack `is_open`, the turn has not passed on."""
    # A choice is made for the fighter whose turn the card showed, or against the target that it showed.
    shown = board.target if board.game.has_targets else board.current.id if board.current else 0

    def control(doing: str, whom: object = 0) -> str:
        return control_id("fight_turn", subject.id, subject.kind, board.id, board.step, shown, doing, whom)

    others = [Button(tr("Board"), control("board")), Button(tr("GM…"), control("gm"))]
    if is_open:
        return replace(card, rows=[*card.rows, others])
    room = MESSAGE - bulk("\n".join(card.lines)) - 700
    is_whole = board.is_a_new_round and not board.is_decided and room > _LEAST_ROOM * len(board.places)
    lines = [
        *(boards.fighters(board, room, in_brief=True) if is_whole else [_of_note(board)]),
        boards.worn_off(board),
        boards.still_open(board),
        f"### {_decided(board) if board.is_decided else boards.heading(board)}",
    ]
    rows = _attack_rows(board, control) if board.game.has_turns else _skill_rows(board, control)
    if not board.game.has_turns:
        others.insert(0, Button(tr("My skills…"), control("more")))
    elif not board.is_decided:
        others[:0] = [Button(tr("More…"), control("more")), Button(tr("Pass"), control("pass"))]
    # What the card itself still asks for comes first. Details can wait until the end.
    own = [row for row in card.rows if row]
    if own and not isinstance(last := own[-1], Select) and all(each.id.startswith(_DETAILS) for each in last):
        own, others = own[:-1], [*others, *last]
    return replace(card, lines=[*card.lines, *lines], rows=[*own, *rows, others])


def _decided(board: Board) -> str:
    return (
        tr("The party is down")
        if any(each.is_up and each.is_foe for each in board.places)
        else tr("The foes are down")
    )


def _of_note(board: Board) -> str:
    """What bears on the next act: the conditions of whoever's turn it is, and any runs of setbacks."""
    notes = [
        f"{escape(each.name)}: " + tr_count("{count:,} setback", "{count:,} setbacks", each.setbacks)
        for each in board.places
        if each.is_up and each.setbacks
    ]
    if board.current and board.current.figure.briefly:
        notes.append(f"{escape(board.current.name)}: {listed(board.current.figure.briefly)}")
    return small(clipped(dotted(*notes), 200))


def _attack_rows(board: Board, control: Control) -> list[Row]:
    if board.is_decided:
        return [[Button(boards.END, control("end"), "danger")]]
    if not (current := board.current):
        return []
    targets = [each for each in board.places if each.is_up and each.is_foe != current.is_foe]
    targets.sort(key=lambda each: each.id != current.last_target)
    is_a_mob = current.is_foe and board.together > 1
    doing, attackers = (
        "mob" if is_a_mob else "attack",
        min(board.together, 3) if is_a_mob else int(current.is_foe),
    )
    first, again, placeholder = _ATTACKING[attackers]
    is_again = bool(targets) and targets[0].id == current.last_target
    count = len(targets) if len(targets) <= _TARGET_BUTTONS else int(is_again)
    buttons = [
        Button(
            first(name=each.name, number=board.together),
            control(doing, each.id),
            "secondary" if is_again else "primary",
        )
        for each in targets[:count]
    ]
    if is_again:
        far = "" if current.last_range == "short" else markers.term(f"{current.last_range} range")
        label = dotted(again(name=targets[0].name, number=board.together), far)
        buttons[0] = replace(buttons[0], label=label, style="primary")
    others = [(each.name, each.id) for each in targets[count:]]
    return [buttons, *selects(placeholder(number=board.together), lambda page: control(doing, page), others)]


def _skill_rows(board: Board, control: Control) -> list[Row]:
    victims = [each for each in board.places if each.at_mercy][:_TARGET_BUTTONS]
    return [
        [Button(boards.END, control("end"), "danger")] if board.is_decided else [],
        [Button(boards.finishing(each.name), control("finish", each.id), "danger") for each in victims],
        *selects(tr("Act with…"), lambda page: control("skill", page), boards.skills(board)),
        boards.target_list(control("target")),
    ]
