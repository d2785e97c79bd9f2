"""Acting from the board: an attack or a stance in victory, a skill in tweak."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.actions import conditions, contests, entries, sheets, who
from bot.actions.fights import board, front
from bot.actions.throwing import make_roll, reader_for, skill_check
from bot.actions.turn import Turn, found
from core import combat, edges, notation
from core.check import Timer
from core.edges import Stance
from core.phrases import tr, tr_count
from core.reading import names
from core.records import events
from core.records.choices import NO_SKILL
from core.records.contests import ContestReport
from core.records.fights import PUNCH, Aim, Fighter, FightReport, Standing
from core.records.log import EntryReport
from core.records.moves import Move
from core.records.panel import skills_of
from core.records.subjects import Subject
from core.refusal import Refusal
from core.text import fold, one_line
from core.tweak import TweakRoll


def attack(
    turn: Turn, fight_id: int, step: int | None, shown_id: int, target_id: int, *, together: bool
) -> ContestReport:
    """Attack a chosen target.

    A player's choice is their own character's. A GM's is for whoever's turn the board showed.
    """
    state = board.live(turn, fight_id)
    target = found(state.of(target_id))
    attacker = actor(turn, state)
    # One of a group of like foes is as good as another.
    shown = state.of(shown_id)
    if step is None and turn.is_gm and not (shown and shown.kind == attacker.kind):
        step = 0
    board.require_fresh(
        state, step, attacker.fighter.seen if attacker.character.owner_id == turn.user.id else None
    )
    if attacker.fighter.is_foe == target.fighter.is_foe:
        raise Refusal(
            tr(
                "{attacker} and {target} are on the same side. More… can still attack anybody.",
                attacker=attacker.name,
                target=target.name,
            )
        )

    return _aimed(turn, state, attacker, target_id, replace(again(attacker, target_id), together=together))


def again(attacker: Standing, target_id: int) -> Aim:
    """The aim that a fighter's next attack starts with. The same target is as far away as before."""
    return Aim(range=attacker.fighter.last_range if attacker.fighter.last_target == target_id else "short")


def _aimed(turn: Turn, state: FightReport, attacker: Standing, target_id: int, aim: Aim) -> ContestReport:
    if aim.together and (mob := state.mob_of(attacker))[1:]:
        return _volley(turn, state.fight.id, mob, target_id, aim)
    return _attack(turn, state, attacker, target_id, aim)


def _volley(turn: Turn, fight_id: int, mob: Sequence[Standing], target_id: int, aim: Aim) -> ContestReport:
    volley_id = 0
    for each in mob:
        state = board.live(turn, fight_id)
        if volley_id and found(state.of(target_id)).is_down:
            break
        made = _attack(turn, state, found(state.of(each.id)), target_id, aim, volley_id)
        volley_id = made.subject.id
    return contests.report(turn, volley_id)


def split(
    turn: Turn, fight_id: int, step: int, attacker_id: int, aim: Aim, shares: str
) -> list[ContestReport]:
    """Divide a mob's attacks. `shares` has a line for each target, such as `Mira: 2`."""
    turn.require_gm()
    state, attacker = aiming(turn, fight_id, attacker_id)
    board.require_fresh(state, step, attacker.fighter.seen)
    mob = state.mob_of(attacker)
    counts = _shares(shares, [each for each in state.up if each not in mob])
    if not 0 < counts.total() <= len(mob):
        raise Refusal(
            tr_count(
                "That makes {count:,} attack, and the mob has {number} to make.",
                "That makes {count:,} attacks, and the mob has {number} to make.",
                counts.total(),
                number=len(mob),
            )
        )
    waiting = iter(mob)
    volleys = [
        _volley(turn, fight_id, list(islice(waiting, count)), target_id, aim)
        for target_id, count in (+counts).items()
    ]
    return [contests.report(turn, each.subject.id) for each in volleys]


def _shares(text: str, targets: Sequence[Standing]) -> Counter[int]:
    counts = Counter[int]()
    for line in filter(None, map(one_line, text.splitlines())):
        name, _, number = (part.strip() for part in fold(line).rpartition(":"))
        target = names.match(name, targets).only if name else None
        if not target or not re.fullmatch("[0-9]{0,2}", number):
            raise Refusal(tr("“{line}” is not a fighter who is up, a colon and a number.", line=line))
        counts[target.id] += int(number or 0)
    return counts


def take_stance(
    turn: Turn, fight_id: int, step: int, character_id: int, stance: Stance, *, together: bool
) -> EntryReport:
    state, standing = aiming(turn, fight_id, character_id)
    board.require_fresh(state, step, standing.fighter.seen)
    if not state.fight.game.has_turns:
        raise Refusal(tr("In a tweak fight, edges come from rolls, as the GM says."))
    mob = state.mob_of(standing) if together else [standing]
    moves: list[Move] = []
    for each in mob:
        require_ready(state, each)
        if stance == "Full defence":
            condition = replace(edges.FULL_DEFENCE, timer=Timer(each.id, state.fight.round + 1))
        else:
            condition = edges.edge(stance, state.fight.game)
        moves += conditions.renewing(turn, each.character, replace(condition, by_player=not turn.is_gm))
        moves += board.action_of(turn, each.id)
    event = events.Acted("acted", stance, tuple(each.name for each in mob) if mob[1:] else ())
    entry = turn.record(
        turn.entry(event, standing.character, *moves, name=standing.name, audience=turn.audience)
    )
    board.move_on(turn)
    front.move_to(turn, Subject("entry", entry.id))
    return entries.report(turn, entry)


def require_ready(state: FightReport, standing: Standing) -> None:
    if standing not in state.up:
        raise Refusal(tr("{name} is down.", name=standing.name))
    if waiting := next((name for own, name in state.awaited if own == standing.id), None):
        raise Refusal(
            tr(
                "{name}'s attack on {waiting} is still open. Settle it, or pass the turn.",
                name=standing.name,
                waiting=waiting,
            )
        )


def get_ready(turn: Turn, fight_id: int, character_id: int, aim: Aim) -> None:
    """Take a weapon in hand or declare actions, so that it holds for whatever the fighter does next."""
    state, standing = aiming(turn, fight_id, character_id)
    fight = state.fight
    for each in state.up if aim.together else [standing]:
        if each.kind == standing.kind:
            fight = fight.with_fighter(_readied(each, aim))
    board.save(turn, fight)


def _readied(standing: Standing, aim: Aim) -> Fighter:
    """How many actions is said before the first."""
    fighter = standing.fighter
    choices = {PUNCH: combat.BARE_HANDS} | dict(
        enumerate(each.name for each in standing.character.equipped.weapons)
    )
    weapon = fighter.weapon if aim.weapon is None else choices.get(aim.weapon, fighter.weapon)
    return replace(
        fighter,
        weapon=weapon,
        actions=fighter.actions if fighter.used else aim.actions or fighter.actions,
        last_range=fighter.last_range if weapon == fighter.weapon else "short",
    )


def modifiers_of(aim: Aim) -> list[str]:
    """The modifiers that were chosen for an attack, as they would be typed after a roll."""
    far = [f"-{penalty} {aim.range} range"] if (penalty := combat.RANGE_PENALTY[aim.range]) else []
    all_out = [f"+{edges.ALL_OUT_BONUS} all-out"] if aim.all_out else []
    return [*far, *all_out, *filter(None, [aim.modifier])]


def require_to_play(turn: Turn, fight_id: int, character_id: int) -> None:
    """Refuse anybody who may not act for the fighter whose turn the card showed."""
    standing = found(board.live(turn, fight_id).of(character_id))
    if not turn.is_gm and standing.character.owner_id != turn.user.id:
        raise Refusal(
            tr("That button is for {name}'s turn. To act out of turn, press More…", name=standing.name)
        )


def actor(turn: Turn, state: FightReport) -> Standing:
    own = board.own_fighter(turn, state)
    if chosen := (state.current or own) if turn.is_gm else own:
        return chosen
    remedy = (
        tr("To act for somebody, pick them under GM…")
        if turn.is_gm
        else tr("A GM can add one with /fight who.")
    )
    raise Refusal(tr("You have no character in this fight. {remedy}", remedy=remedy))


def aiming(turn: Turn, fight_id: int, character_id: int | None) -> tuple[FightReport, Standing]:
    state = board.live(turn, fight_id)
    standing = actor(turn, state) if character_id is None else found(state.of(character_id))
    if not turn.is_gm and standing.character.owner_id != turn.user.id:
        raise Refusal(
            tr("{name} is not your character. Only their player or a GM can do that.", name=standing.name)
        )
    return state, standing


def options(
    turn: Turn, fight_id: int, character_id: int | None
) -> tuple[FightReport, Standing, dict[str, TweakRoll]]:
    """Who acts and, where the fight has a target, how each of their skills would be rolled against it."""
    state, standing = aiming(turn, fight_id, character_id)
    checks = {}
    if state.fight.game.has_targets:
        for name in (*(each.name for each in skills_of(standing.character, state.fight.game)), NO_SKILL):
            with suppress(Refusal):
                checks[name] = skill_check(turn, standing.character, name, state.fight.target)
    return state, standing, checks


def aimed_attack(
    turn: Turn, fight_id: int, step: int, attacker_id: int, target_id: int, aim: Aim
) -> ContestReport:
    state, attacker = aiming(turn, fight_id, attacker_id)
    board.require_fresh(state, step, attacker.fighter.seen)
    return _aimed(turn, state, attacker, target_id, aim)


def _attack(
    turn: Turn, state: FightReport, attacker: Standing, target_id: int, aim: Aim, volley_id: int | None = None
) -> ContestReport:
    character, target = attacker.character, found(state.of(target_id))
    if not state.fight.game.has_contests:
        raise Refusal(tr("A tweak fight has no attacks: each blow is an ordinary roll."))
    require_ready(state, attacker)
    fighter = _readied(attacker, aim)
    turn.store.fights.save(state.fight.with_fighter(fighter))
    skill = combat.attack_skill(character.equipped, combat.in_hand(character.equipped, fighter.weapon))
    text = ", ".join([skill, *modifiers_of(aim)])
    roll = notation.read_contest_roll(text, reader_for(turn, character, for_an_action=True))
    return contests.begin(turn, character, roll, target.character, target.name, volley_id=volley_id, aim=aim)


def stand(turn: Turn, character_id: int, defence: str) -> None:
    """Set a standing defence or, with no text, be asked again."""
    character = who.controlled_by_id(turn, character_id)
    if defence:
        notation.read_contest_roll(defence, reader_for(turn, character))
    sheets.save_sheet(turn, character, combat.with_standing_defence(character.sheet, defence))


def use_skill(
    turn: Turn,
    fight_id: int,
    step: int | None,
    skill: str,
    character_id: int | None,
    shown_target: int | None,
) -> EntryReport:
    state, standing = aiming(turn, fight_id, character_id)
    if shown_target not in (None, state.fight.target):
        raise Refusal(
            tr("The target is {target} now, so nothing was rolled. Choose again.", target=state.fight.target)
        )
    board.require_fresh(state, step, standing.fighter.seen)
    if not state.fight.game.has_targets:
        raise Refusal(tr("In a victory fight, a skill is rolled with /roll."))
    board.save(turn, board.acting(state, standing))
    roll = skill_check(turn, standing.character, skill, state.fight.target)
    typed = f"{roll.skill.name if roll.skill.from_sheet else '1d10'} vs {roll.base_target}"
    return entries.report(turn, make_roll(turn, roll, standing.character, typed=typed, claims_peril=True))
