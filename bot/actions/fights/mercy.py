"""Runs of setbacks, and how a finishing blow stands. Both are worked out from the log."""

from dataclasses import replace
from itertools import islice, takewhile
from operator import attrgetter

from bot.actions.turn import Turn, found
from core.records import events
from core.records.blows import Blow, BlowReport
from core.records.fights import Fight
from core.records.groups import THE_REST
from core.records.log import Seen

_BLOWS_LOOKED_BACK = 5
_LONGEST_RUN_COUNTED = 20


def report(turn: Turn, blow: Blow) -> BlowReport:
    store = turn.store

    def standing(entry_id: int | None) -> Seen | None:
        entry = store.log.seen(entry_id)
        return entry if entry and entry.roll and not entry.voided else None

    tries, fight = tuple(filter(None, map(standing, blow.tries))), store.fights.of_blow(blow)
    running = fight if fight and not fight.ended else None
    there = (
        (each for each in running.fighters if not running.is_left_out(each, turn.party)) if running else ()
    )
    fighters = (store.characters.listed(each.character_id) for each in there)
    allies = (
        each.owner_id
        for each in fighters
        if each and each.owner_id and not (each.away or each.retired) and each.id != blow.victim_id
    )
    untried = tuple(each for each in allies if all(entry.user_id != each for entry in tries))
    costs = store.log.consequences_of(tries)
    thread_id = found(store.log.get(blow.entry_id)).place or ""
    state = BlowReport(
        turn.party,
        blow,
        tries,
        standing(blow.fall_id),
        not running,
        costs,
        untried,
        fight.group_id if fight else 0,
        thread_id,
    )
    if not (state.saviour or state.fall):
        state = _unless_withdrawn(turn, state, fight)
    return _with_its_moment(turn, state, fight) if state.struck_at else state


def _unless_withdrawn(turn: Turn, state: BlowReport, fight: Fight | None) -> BlowReport:
    """A blow is withdrawn if its victim dies, retires or leaves the fight while it hangs."""
    log, blow = turn.store.log, state.blow
    leaving = log.first_about(blow.victim_id or 0, blow.entry_id, "died", "retired", "went_away")
    fight_end = log.ending_of(fight) if fight else None
    if leaving and not (0 < blow.left_after < leaving.id or (fight_end and fight_end.id < leaving.id)):
        return replace(
            state, is_withdrawn=True, death_id=leaving.id if leaving.event.kind == "died" else None
        )
    victim = turn.store.characters.listed(blow.victim_id or 0)
    is_in_play = state.fight_is_over or (
        victim and not (victim.retired or victim.away) and turn.party.has_in(state.group_id, victim.id)
    )
    return replace(
        state, is_withdrawn=not (is_in_play and fight and fight.has_had(blow.victim_id, since=blow.entry_id))
    )


def _with_its_moment(turn: Turn, state: BlowReport, fight: Fight | None) -> BlowReport:
    """A blow can be answered by a point that was granted before its fight ended.

    That lasts until its moment is over, or its victim has been brought back.
    """
    log = turn.store.log
    end = log.first_after(state.struck_at or 0, *events.ENDING_A_MOMENT)
    following = turn.store.fights.next_after(state.group_id, state.struck_at or 0)
    if following and not (end and end.id < following.first_entry):
        end = log.get(following.first_entry)
    fight_end = log.ending_of(fight) if fight else None
    too_late = log.first_after(fight_end.id, "intervention_granted") if fight_end else None
    if end and end.event.kind == "intervention_spent" and not (too_late and too_late.id < end.id):
        return replace(state, intervention_id=end.id)
    is_back = log.first_about(state.blow.victim_id or 0, state.struck_at or 0, "revived")
    return replace(state, can_intervene=turn.party.intervention and not (end or too_late or is_back))


def of_the_last_fight(turn: Turn, group_id: int) -> list[BlowReport]:
    """The finishing blows of a group's last fight. One that has rejoined has brought its fight along."""
    group_id = group_id if turn.party.group(group_id) else THE_REST
    return [report(turn, blow) for blow in turn.store.blows.of_the_last_fight(group_id)]


def run_of_setbacks(turn: Turn, character_id: int, since: int = 0, *, public: bool) -> int:
    """How many of a character's latest rolls were setbacks.

    A blow that came to nothing ends the run, and so does being brought back from death.
    """
    log = turn.store.log
    brought = turn.store.blows.on(character_id, since)[-_BLOWS_LOOKED_BACK:]
    revivals = (each.id for each in log.standing_of("revived", character_id, 1))
    since = max([since, *revivals, *(report(turn, blow).run_ended_at or 0 for blow in brought)])
    run = takewhile(attrgetter("is_setback"), log.last_throws(character_id, since, public=public))
    return len(list(islice(run, _LONGEST_RUN_COUNTED)))
