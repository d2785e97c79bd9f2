"""How a fight stands, and whose turn it is."""

from dataclasses import replace
from typing import Any

from bot.actions.fights import mercy, timers
from bot.actions.turn import Turn, found
from core import limits
from core.phrases import tr
from core.records.attacks import Contest
from core.records.fights import Fight, Fighter, FightReport, Standing
from core.records.log import SETBACKS_FOR_A_CUE, Entry
from core.records.moves import Action
from core.records.party import Character
from core.refusal import Refusal


def report(turn: Turn, fight: Fight) -> FightReport:
    """A fight as it stands.

    The retired and the absent are off the board, and a round with nobody left to act is over.
    """
    characters = (
        (each, turn.store.characters.get(each.character_id))
        for each in fight.fighters
        if not (fight.ended or fight.is_left_out(each, turn.party))
    )
    standings = tuple(
        _standing(turn, fight, each, own) for each, own in characters if own and not (own.retired or own.away)
    )
    awaited = {}
    for contest in (found(turn.store.contests.get(each)) for each in fight.pending):
        attack = found(turn.store.log.get(contest.attack_id))
        if not has_lost_a_side(turn, contest, attack):
            awaited[contest.id] = attack.character_id, contest.defender_name
    state = FightReport(
        turn.party, replace(fight, pending=tuple(awaited)), standings, tuple(awaited.values())
    )
    if not fight.game.has_turns or fight.ended:
        return state
    if state.up and not state.current:
        return report(turn, fight.next_round())
    return replace(state, ran_out=timers.just_ended(turn, state))


def has_lost_a_side(turn: Turn, contest: Contest, attack: Entry) -> bool:
    sides = map(turn.store.characters.get, (attack.character_id, contest.defender_id))
    return any(each and each.retired for each in sides)


def _standing(turn: Turn, fight: Fight, fighter: Fighter, character: Character) -> Standing:
    if fight.game.has_turns or fighter.is_foe:
        return Standing(fighter, character)
    run = mercy.run_of_setbacks(turn, character.id, fight.first_entry, public=True)
    brought = turn.store.blows.on(character.id, fight.first_entry) if run >= SETBACKS_FOR_A_CUE else []
    is_raised = any(mercy.report(turn, blow).is_waiting for blow in brought)
    return Standing(fighter, character, run, run >= SETBACKS_FOR_A_CUE and not is_raised)


def running(turn: Turn) -> FightReport | None:
    return report(turn, fight) if (fight := turn.fight) else None


def live(turn: Turn, fight_id: int) -> FightReport:
    """The fight that a control names."""
    fight = found(turn.store.fights.get(fight_id))
    if fight.ended:
        raise Refusal(tr("That fight is over."))
    turn.require_place(fight.thread_id)
    if fight.group_id != turn.group_id:
        raise Refusal(tr("That fight is another part of the party's. Use its controls where they play."))
    return report(turn, fight)


def for_gm(turn: Turn, fight_id: int) -> FightReport:
    turn.require_gm()
    return live(turn, fight_id)


def save(turn: Turn, fight: Fight) -> FightReport:
    state = report(turn, replace(fight, step=fight.step + 1))
    # The report that this fight came from may be older than its newest card.
    running = turn.store.fights.get(fight.id)
    state = replace(state, fight=replace(state.fight, front=running.front if running else None))
    turn.touch("fight", turn.store.fights.save(state.fight).id)
    return report(turn, state.fight) if timers.run_out(turn, state) else state


def keep_time(turn: Turn) -> None:
    """End the conditions whose time has come by something else than an act, such as a death."""
    for fight in turn.store.fights.running():
        if fight.game.has_turns and turn.store.characters.any_with_a_timer():
            timers.run_out(turn, report(turn, fight))


def action_of(turn: Turn, character_id: int) -> list[Action]:
    """The move that uses one of a fighter's actions, if they have one left in this round."""
    state = running(turn)
    standing = state.of(character_id) if state and state.fight.game.has_turns else None
    if not (state and standing):
        return []
    turn.store.fights.save(acting(state, standing))
    return (
        [] if standing.fighter.has_acted else [Action(state.fight.id, character_id, state.fight.round, True)]
    )


def move_on(turn: Turn) -> None:
    """Go on to the next turn, after an action has been used."""
    if fight := turn.fight:
        save(turn, fight)


def own_fighter(turn: Turn, state: FightReport) -> Standing | None:
    own = [each for each in state.standings if each.character.owner_id == turn.user.id]
    return (
        state.current
        if state.current in own
        else next((each for each in own if each.character.in_use), next(iter(own), None))
    )


def require_fresh(state: FightReport, step: int | None, since: int | None = None) -> None:
    """Refuse a press from an earlier board. With no step, the board could not be redrawn and is let off."""
    if step is not None and step < (state.fight.step if since is None else since):
        raise Refusal(tr("The board has moved on since you chose, so nothing was done. Look again."))


def acting(state: FightReport, standing: Standing, **changes: Any) -> Fight:
    """The fight, with every board so far too old for this fighter to act from."""
    return state.fight.with_fighter(replace(standing.fighter, seen=state.fight.step + 1, **changes))


def pass_turn(turn: Turn, fight_id: int, step: int | None, shown_id: int = 0) -> FightReport:
    state = live(turn, fight_id)
    if not (current := state.current):
        raise Refusal(tr("It is nobody's turn."))
    if not turn.is_gm and current.character.owner_id != turn.user.id:
        raise Refusal(tr("It is {name}'s turn. Only their player or a GM can pass it.", name=current.name))
    require_fresh(state, step if shown_id in (0, current.id) else 0)
    others = (
        each
        for each, (attacker, _) in zip(state.fight.pending, state.awaited, strict=True)
        if attacker != current.id
    )
    return save(turn, replace(acting(state, current, used=current.fighter.actions), pending=tuple(others)))


def open_attack(
    turn: Turn, state: FightReport, attacker: Standing, contest: Contest, **remembered: Any
) -> Contest:
    """`remembered` are the fighter's fields that the next attack starts from."""
    fight = state.fight
    contest = turn.store.contests.save(
        replace(contest, fight_id=fight.id, round=fight.round, extra=attacker.fighter.has_acted)
    )
    pending = (*fight.pending, contest.id)[-limits.FIGHTERS :]
    save(turn, replace(acting(state, attacker, **remembered), pending=pending))
    return contest


def settle(turn: Turn, contest: Contest, attacker_id: int | None) -> None:
    """Use up an attack's action, once the attack is decided."""
    fight = turn.store.fights.get(contest.fight_id)
    if fight and contest.id in fight.pending:
        save(turn, _with_used(replace(fight, pending=_without(fight, contest)), attacker_id, contest, 1))


def give_back(turn: Turn, contest: Contest, attacker_id: int | None, actions: int) -> None:
    """Return an undone attack's action, unless the next round is under way."""
    fight = turn.store.fights.get(contest.fight_id)
    if fight and not fight.ended:
        used = 0 if contest.id in fight.pending else -actions
        save(turn, _with_used(replace(fight, pending=_without(fight, contest)), attacker_id, contest, used))


def _without(fight: Fight, contest: Contest) -> tuple[int, ...]:
    return tuple(each for each in fight.pending if each != contest.id)


def _with_used(fight: Fight, attacker_id: int | None, contest: Contest, more: int) -> Fight:
    return fight if contest.extra else fight.with_actions_used(attacker_id, contest.round, more)
