"""The finishing blow: it hangs while allies step in, and falls when the GM says."""

from dataclasses import replace

from bot.actions import who
from bot.actions.throwing import make_roll, reader_for, skill_roll
from bot.actions.turn import Turn, found
from core import notation
from core.reading import names
from core.records import events
from core.records.blows import Blow, BlowReport
from core.records.fights import FightReport, Standing
from core.records.log import Entry
from core.records.party import Character
from core.refusal import Refusal
from core.tweak import TweakRoll


def report(turn: Turn, blow: Blow) -> BlowReport:
    def standing(entry_id: int | None) -> Entry | None:
        entry = turn.store.log.get(entry_id)
        return entry if entry and entry.roll and not entry.voided else None

    tries, fight = tuple(filter(None, map(standing, blow.tries))), turn.store.fights.running()
    is_over = not fight or fight.first_entry > blow.entry_id
    fighters = (
        (turn.store.characters.get(each.character_id) for each in fight.fighters)
        if fight and not is_over
        else ()
    )
    allies = (each.owner_id for each in fighters if each and each.owner_id and each.id != blow.victim_id)
    untried = tuple(each for each in allies if all(entry.user_id != each for entry in tries))
    return BlowReport(
        turn.party,
        blow,
        tries,
        standing(blow.fall_id),
        is_over,
        turn.store.log.consequences_of(tries),
        untried,
    )


def at_mercy(state: FightReport, character_id: int) -> Standing:
    victim = found(state.of(character_id), "fighter")
    if not victim.at_mercy:
        raise Refusal(f"{victim.name} is not, or no longer, at the foe's mercy.")
    return victim


def bring(turn: Turn, state: FightReport, character_id: int, foe_name: str, text: str) -> BlowReport:
    victim = at_mercy(state, character_id)
    foe = names.match(foe_name, [each for each in state.standings if each.fighter.is_foe], names.never).only
    roll = notation.read(text, replace(reader_for(turn, foe.character if foe else None), system="tweak"))
    if not isinstance(roll, TweakRoll) or roll.spend or roll.practice:
        raise Refusal("The finishing blow is a tweak roll, with nothing spent.", "4d10 vs 6")
    blow = Blow(
        id=turn.store.blows.new_id(),
        entry_id=turn.log(events.Happened("finishing_blow"), victim.character).id,
        victim_id=victim.id,
        victim_name=victim.name,
        foe_name=foe_name,
        roll=roll,
        target=state.fight.target,
    )
    turn.save_party(replace(turn.party, moment_open=True))
    turn.touch("fight", state.fight.id)
    turn.touch("blow", blow.id)
    return report(turn, turn.store.blows.save(blow))


def _waiting(turn: Turn, blow_id: int) -> BlowReport:
    state = report(turn, found(turn.store.blows.get(blow_id), "blow"))
    turn.require_whole_table()
    if not state.is_waiting:
        raise Refusal(
            "That blow has been stopped."
            if state.saviour
            else "That blow has fallen."
            if state.fall
            else "That fight is over."
        )
    return state


def ally(turn: Turn, blow_id: int) -> tuple[BlowReport, Character]:
    """The presser's character, if they may still try."""
    state, own = _waiting(turn, blow_id), who.living(turn, turn.user.id)
    character = who.in_use([each for each in own if each.id != state.blow.victim_id])
    if not character:
        raise Refusal(f"It takes another player's character to step in for {state.blow.victim_name}.")
    if any(each.user_id == turn.user.id for each in state.tries):
        raise Refusal("You have had your one try.")
    return state, who.whole(turn, character)


def step_in(turn: Turn, blow_id: int, skill: str) -> BlowReport:
    state, character = ally(turn, blow_id)
    entry = skill_roll(turn, character, skill, state.blow.target, blow_id=blow_id)
    return report(
        turn, turn.store.blows.save(replace(state.blow, tries=(*(each.id for each in state.tries), entry.id)))
    )


def let_fall(turn: Turn, blow_id: int) -> BlowReport:
    turn.require_gm()
    blow = _waiting(turn, blow_id).blow
    entry = make_roll(turn, blow.roll, None, name=blow.foe_name, peril=True, blow_id=blow_id)
    return report(turn, turn.store.blows.save(replace(blow, fall_id=entry.id)))
