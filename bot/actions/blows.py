"""The finishing blow: it hangs while allies step in, and falls when the GM says."""

from dataclasses import replace
from itertools import islice, takewhile

from bot.actions import entries, who
from bot.actions.fights import front
from bot.actions.throwing import make_roll, reader_for
from bot.actions.turn import Turn, found
from core import limits, notation
from core.reading import names
from core.records import events
from core.records.blows import Blow, BlowReport, Threat
from core.records.fights import FightReport, Standing
from core.records.log import Entry, Seen
from core.records.panel import skills_of
from core.records.party import Character
from core.records.subjects import Subject
from core.refusal import Refusal
from core.sheet import Trait
from core.throw import SETBACKS, SUCCESSES
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_BLOWS_LOOKED_BACK = 5
_LONGEST_RUN_COUNTED = 20
_WITHOUT_A_SHEET = Trait("", 4)


def as_shown(turn: Turn, blow: Blow) -> BlowReport:
    """Its report, with the fight's controls if it is the newest card and is settled."""
    state = report(turn, blow)
    return state if state.is_waiting else replace(state, ahead=front.ahead_of(turn, state.subject))


def report(turn: Turn, blow: Blow) -> BlowReport:
    def standing(entry_id: int | None) -> Seen | None:
        entry = entries.seen(turn, entry_id)
        return entry if entry and entry.roll and not entry.voided else None

    tries, fight = tuple(filter(None, map(standing, blow.tries))), turn.store.fights.running()
    is_over = not fight or fight.first_entry > blow.entry_id
    fighters = (
        (turn.store.characters.get(each.character_id) for each in fight.fighters)
        if fight and not is_over
        else ()
    )
    allies = (
        each.owner_id
        for each in fighters
        if each and each.owner_id and not (each.away or each.retired) and each.id != blow.victim_id
    )
    untried = tuple(each for each in allies if all(entry.user_id != each for entry in tries))
    costs = turn.store.log.consequences_of(tries)
    state = BlowReport(turn.party, blow, tries, standing(blow.fall_id), is_over, costs, untried)
    return _with_its_moment(turn, state) if state.has_landed else state


def _with_its_moment(turn: Turn, state: BlowReport) -> BlowReport:
    """A blow can be answered until its moment ends, by a point that was granted before its fight did."""
    log = turn.store.log
    end = log.first_after(state.blow.fall_id or 0, *events.ENDING_A_MOMENT)
    fight_end = log.first_after(state.blow.entry_id, "fight_ended")
    too_late = log.first_after(fight_end.id, "intervention_granted") if fight_end else None
    if end and end.event.kind == "intervention_spent" and not (too_late and too_late.id < end.id):
        return replace(state, intervention_id=end.id)
    return replace(state, can_intervene=turn.party.intervention and not (end or too_late))


def run_of_setbacks(turn: Turn, character_id: int, since: int = 0, *, public: bool) -> int:
    """How many of a character's latest rolls were setbacks. A blow that came to nothing ends the run."""
    brought = turn.store.blows.on(character_id, since)[-_BLOWS_LOOKED_BACK:]
    since = max([since, *(report(turn, blow).run_ended_at or 0 for blow in brought)])
    outcomes = turn.store.log.last_outcomes(character_id, since, SETBACKS | SUCCESSES, public=public)
    return len(list(islice(takewhile(SETBACKS.__contains__, outcomes), _LONGEST_RUN_COUNTED)))


def at_mercy(state: FightReport, character_id: int) -> Standing:
    victim = found(state.of(character_id), "fighter")
    if not victim.at_mercy:
        raise Refusal(f"{victim.name} is not, or no longer, at the foe's mercy.")
    return victim


def weigh(turn: Turn, state: FightReport, character_id: int, foe_name: str = "", text: str = "") -> Threat:
    """Unless the GM names another, it is the best foe's best skill, against the party's base target."""
    victim = at_mercy(state, character_id)
    foes = sorted(
        (each for each in state.standings if each.fighter.is_foe), key=lambda each: -_best(state, each).value
    )
    named = names.match(foe_name, foes, names.never, lambda each: [each.character.name]).only
    foe = named if foe_name else next(iter(foes), None)
    best = _best(state, foe)
    text = text or f"{best.name or f'{best.value}d10'} vs {turn.party.rules.base_target}"
    reader = reader_for(turn, foe.character if foe else None)
    roll = notation.read(text, replace(reader, system=state.fight.system, rules=turn.party.rules))
    if not isinstance(roll, TweakRoll) or roll.spend or roll.practice:
        raise Refusal("The finishing blow is a tweak roll, with nothing spent.", "4d10 vs 6")
    foe_name = foe.name if foe else foe_name or "The foe"
    return Threat(state.fight.id, victim.id, victim.name, foe_name, text, roll, turn.party.rules)


def _best(state: FightReport, foe: Standing | None) -> Trait:
    skills = skills_of(foe.character, state.fight.game) if foe else []
    return next((each for each in skills if 0 < each.value <= limits.POOL), _WITHOUT_A_SHEET)


def bring(turn: Turn, state: FightReport, threat: Threat) -> BlowReport:
    victim = at_mercy(state, threat.victim_id)
    blow = Blow(
        id=turn.store.blows.new_id(),
        entry_id=turn.log(events.Happened("finishing_blow"), victim.character).id,
        victim_id=victim.id,
        victim_name=victim.name,
        foe_name=threat.foe_name,
        roll=threat.roll,
        target=state.fight.target,
    )
    turn.save_party(replace(turn.party, moment_open=True))
    front.move_to(turn, Subject("blow", blow.id))
    turn.touch("fight", state.fight.id)
    return as_shown(turn, turn.store.blows.save(blow))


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


def step_in(turn: Turn, blow_id: int, character: Character, roll: TweakRoll | VictoryRoll) -> Entry:
    state = _waiting(turn, blow_id)
    entry = make_roll(turn, roll, character, peril=True, blow_id=blow_id)
    turn.store.blows.save(replace(state.blow, tries=(*(each.id for each in state.tries), entry.id)))
    return entry


def let_fall(turn: Turn, blow_id: int) -> BlowReport:
    turn.require_gm()
    blow = _waiting(turn, blow_id).blow
    entry = make_roll(turn, blow.roll, None, name=blow.foe_name, peril=True, blow_id=blow_id, veiled=True)
    return as_shown(turn, turn.store.blows.save(replace(blow, fall_id=entry.id)))
