"""A fight's newest card, which carries its controls so that nobody has to scroll back to the board."""

from dataclasses import replace

from bot.actions.fights import board
from bot.actions.turn import Turn
from core.records.boards import Board
from core.records.subjects import Subject


def move_to(turn: Turn, subject: Subject | None) -> None:
    """Give the running fight's controls to a new card, or with None to its board."""
    fight = turn.fight
    if not fight or fight.front == subject:
        return
    if fight.front:
        turn.touch(fight.front.kind, fight.front.id)
    turn.store.fights.save(replace(fight, front=subject))


def ahead_of(turn: Turn, subject: Subject) -> Board | None:
    """The fight, if this is its newest card."""
    fight = next((each for each in turn.store.fights.running() if each.front == subject), None)
    return Board.of(board.report(turn, fight)) if fight else None


def is_fought_here(turn: Turn) -> bool:
    """Whether this is the fight's own place.

    A roll in a thread beside the fight's channel leaves the controls where they are.
    """
    if not (fight := turn.fight):
        return False
    began = None if turn.in_own_channel or turn.group else turn.store.log.get(fight.first_entry)
    return not began or began.channel_id == turn.caller.channel_id
