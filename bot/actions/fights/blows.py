"""The finishing blow: it hangs while allies step in, and falls when the GM says."""

from dataclasses import replace

from bot.actions import plans, who
from bot.actions.fights import front, mercy
from bot.actions.throwing import make_roll, reader_for
from bot.actions.turn import Turn, found
from core import limits, notation
from core.phrases import tr
from core.reading import names
from core.records import events
from core.records.blows import Blow, BlowReport, Threat
from core.records.fights import FightReport, Standing
from core.records.log import Entry
from core.records.panel import skills_of
from core.records.party import Character
from core.records.subjects import Subject
from core.refusal import Refusal
from core.sheet import Trait
from core.systems import Roll
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_WITHOUT_A_SHEET = Trait("", 4)
_HARDER_BY = (0, 2, 4)


def as_shown(turn: Turn, blow: Blow) -> BlowReport:
    """Its report, with the fight's controls if it is the newest card and is settled."""
    state = mercy.report(turn, blow)
    return state if state.is_waiting else replace(state, ahead=front.ahead_of(turn, state.subject))


def at_mercy(state: FightReport, character_id: int) -> Standing:
    victim = found(state.of(character_id))
    if not victim.at_mercy:
        raise Refusal(tr("{name} is not, or no longer, at the foe's mercy.", name=victim.name))
    return victim


def weigh(turn: Turn, state: FightReport, character_id: int, foe_name: str = "", text: str = "") -> Threat:
    """Work out a finishing blow's chances.

    Unless the GM names another, it is the best foe's best skill, at a choice of three targets.
    """
    victim = at_mercy(state, character_id)
    foes = sorted(
        (each for each in state.up if each.fighter.is_foe), key=lambda each: -_best(state, each).value
    )
    named = names.match(foe_name, foes, names.never, lambda each: [each.character.name]).only
    foe = named if foe_name else next(iter(foes), None)
    best, rules = _best(state, foe), turn.party.rules
    targets = dict.fromkeys(min(rules.base_target + more, limits.NUMBER) for more in _HARDER_BY)
    texts = [text] if text else [f"{best.name or f'{best.value}d10'} vs {each}" for each in targets]
    reader = replace(reader_for(turn, foe.character if foe else None), system=state.fight.system, rules=rules)
    rolls = tuple(_as_a_blow(notation.read(each, reader)) for each in texts)
    foe_name = foe.name if foe else foe_name or "The foe"
    return Threat(state.fight.id, victim.id, victim.name, foe_name, texts[0], rolls, rules)


def _as_a_blow(roll: Roll) -> TweakRoll:
    if not isinstance(roll, TweakRoll) or roll.spend or roll.practice:
        raise Refusal(tr("The finishing blow is a tweak roll, with nothing spent."), "4d10 vs 6")
    return roll


def _best(state: FightReport, foe: Standing | None) -> Trait:
    skills = skills_of(foe.character, state.fight.game) if foe else []
    return next((each for each in skills if 0 < each.value <= limits.POOL), _WITHOUT_A_SHEET)


def bring(turn: Turn, state: FightReport, threat: Threat, roll: TweakRoll) -> BlowReport:
    victim = at_mercy(state, threat.victim_id)
    blow = Blow(
        id=turn.store.blows.new_id(),
        entry_id=turn.log(events.Happened("finishing_blow"), victim.character).id,
        victim_id=victim.id,
        victim_name=victim.name,
        foe_name=threat.foe_name,
        roll=roll,
        target=state.fight.target,
        fight_id=state.fight.id,
    )
    turn.save_party(replace(turn.party, moment_open=True))
    front.move_to(turn, Subject("blow", blow.id))
    turn.touch("fight", state.fight.id)
    plans.answer_too(turn, blow.id)
    return as_shown(turn, turn.store.blows.save(blow))


def _waiting(turn: Turn, blow_id: int) -> BlowReport:
    state = mercy.report(turn, found(turn.store.blows.get(blow_id)))
    turn.require_place(state.thread_id)
    if state.saviour:
        raise Refusal(tr("That blow has been stopped."))
    if state.fall:
        raise Refusal(tr("That blow has fallen."))
    if state.is_withdrawn:
        raise Refusal(
            tr(
                "That blow was withdrawn, since {victim_name} was out of the fight.",
                victim_name=state.blow.victim_name,
            )
        )
    if state.fight_is_over:
        raise Refusal(tr("That fight is over."))
    return state


def ally(turn: Turn, blow_id: int) -> tuple[BlowReport, Character]:
    """The presser's character, if they may still try."""
    state, own = _waiting(turn, blow_id), who.living(turn, turn.user.id)
    character = who.in_use([each for each in own if each.id != state.blow.victim_id])
    if not character:
        raise Refusal(
            tr(
                "It takes another player's character to step in for {victim_name}.",
                victim_name=state.blow.victim_name,
            )
        )
    turn.require_here(character)
    if any(each.user_id == turn.user.id for each in state.tries):
        raise Refusal(tr("You have had your one try."))
    return state, who.whole(turn, character)


def step_in(turn: Turn, blow_id: int, character: Character, roll: TweakRoll | VictoryRoll) -> Entry:
    state = _waiting(turn, blow_id)
    entry = make_roll(turn, roll, character, peril=True, blow_id=blow_id)
    turn.touch_board(state.blow.victim_id)
    turn.store.blows.save(replace(state.blow, tries=(*(each.id for each in state.tries), entry.id)))
    return entry


def let_fall(turn: Turn, blow_id: int) -> BlowReport:
    turn.require_gm()
    blow = _waiting(turn, blow_id).blow
    entry = make_roll(turn, blow.roll, None, name=blow.foe_name, peril=True, blow_id=blow_id, veiled=True)
    return as_shown(turn, turn.store.blows.save(replace(blow, fall_id=entry.id)))
