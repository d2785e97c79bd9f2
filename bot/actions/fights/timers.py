"""Conditions that last some rounds. Each ends in an entry, which falls if its turn is taken back."""

from dataclasses import replace

from bot.actions.turn import Turn
from core import limits
from core.records import events
from core.records.fights import FightReport
from core.records.log import Entry
from core.records.moves import ConditionMove

_LOOKED_BACK = 2 * limits.FIGHTERS


def run_out(turn: Turn, state: FightReport) -> bool:
    """End the conditions whose time is up. Returns whether there were any."""
    due = [
        (standing, condition)
        for standing in state.standings
        for condition in standing.character.conditions
        if condition.timer and state.rounds_left(condition.timer) <= 0
    ]
    for standing, condition in due:
        event = events.RanOut("ran_out", condition.name, *_moment(state))
        ending = ConditionMove(standing.id, condition, False)
        entry = turn.entry(event, standing.character, ending, name=standing.name, audience="table")
        if thread_id := state.fight.thread_id:
            entry = replace(entry, audience="thread", channel_id=thread_id, group_id=0, apart=())
        turn.record(entry)
    return bool(due)


def just_ended(turn: Turn, state: FightReport) -> tuple[tuple[str, str], ...]:
    """Whose conditions ended as the present turn began, and which."""
    return tuple(
        (entry.name, entry.event.name)
        for entry in reversed(_endings(turn, state))
        if isinstance(entry.event, events.RanOut)
        and (entry.event.round, entry.event.turn_of) == _moment(state)
    )


def turn_back(turn: Turn, state: FightReport) -> None:
    """After a void, give back the conditions whose time has not come after all."""
    for entry in _endings(turn, state):
        for move in (each for each in entry.changes if isinstance(each, ConditionMove)):
            timer, holder = move.condition.timer, state.of(move.character_id)
            if not (timer and holder and state.rounds_left(timer) > 0):
                continue
            held, giving = holder.character.conditions, replace(move, gained=True)
            has_room = len(held) < limits.CONDITIONS and all(
                each.name != move.condition.name for each in held
            )
            # Whatever gave it may have been voided too.
            later = turn.store.log.moving_since(state.fight.first_entry)
            if has_room and any(
                giving in each.changes and not each.voided and each.event.kind != "void" for each in later
            ):
                turn.make(giving)
                turn.amend(replace(entry, voided=True))


def _moment(state: FightReport) -> tuple[int, int]:
    return state.fight.round, state.current.id if state.current else 0


def _endings(turn: Turn, state: FightReport) -> list[Entry]:
    latest = turn.store.log.standing_since("ran_out", state.fight.first_entry, _LOOKED_BACK)
    return [each for each in latest if state.fight.fighter(each.character_id)]
