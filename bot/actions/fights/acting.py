"""Acting from the board: an attack in victory, a skill in tweak."""

from contextlib import suppress
from dataclasses import replace

from bot.actions import contests, entries, sheets, who
from bot.actions.fights import board
from bot.actions.throwing import make_roll, reader_for, skill_check
from bot.actions.turn import Turn, found
from core import combat, notation
from core.records.choices import NO_SKILL
from core.records.contests import ContestReport
from core.records.fights import Aim, FightReport, Standing
from core.records.log import EntryReport
from core.records.panel import skills_of
from core.refusal import Refusal
from core.tweak import TweakRoll


def attack(
    turn: Turn, fight_id: int, step: int | None, shown_id: int, target_id: int, *, together: bool
) -> ContestReport:
    """A player's choice is their own character's. A GM's is for whoever's turn the board showed."""
    state = board.live(turn, fight_id)
    target = found(state.of(target_id), "fighter")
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
            f"{attacker.name} and {target.name} are on the same side. More… can still attack anybody."
        )

    if not (together and attacker.fighter.group and state.group[1:]):
        return _attack(turn, state, attacker, target_id, Aim())
    volley_id = 0
    for each in state.group:
        state = board.live(turn, fight_id)
        if volley_id and found(state.of(target_id), "fighter").is_down:
            break
        made = _attack(turn, state, found(state.of(each.id), "fighter"), target_id, Aim(), volley_id)
        volley_id = made.subject.id
    return contests.report(turn, volley_id)


def require_to_play(turn: Turn, fight_id: int, character_id: int) -> None:
    """A card's buttons are for the fighter whose turn it showed."""
    standing = found(board.live(turn, fight_id).of(character_id), "fighter")
    if not turn.is_gm and standing.character.owner_id != turn.user.id:
        raise Refusal(f"That button is for {standing.name}'s turn. To act out of turn, press More…")


def actor(turn: Turn, state: FightReport) -> Standing:
    own = board.own_fighter(turn, state)
    if chosen := (state.current or own) if turn.is_gm else own:
        return chosen
    remedy = "To act for somebody, pick them under GM…" if turn.is_gm else "A GM can add one with /fight who."
    raise Refusal(f"You have no character in this fight. {remedy}")


def aiming(turn: Turn, fight_id: int, character_id: int | None) -> tuple[FightReport, Standing]:
    state = board.live(turn, fight_id)
    standing = actor(turn, state) if character_id is None else found(state.of(character_id), "fighter")
    if not turn.is_gm and standing.character.owner_id != turn.user.id:
        raise Refusal(f"{standing.name} is not your character. Only their player or a GM can do that.")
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
    return _attack(turn, state, attacker, target_id, aim)


def _attack(
    turn: Turn, state: FightReport, attacker: Standing, target_id: int, aim: Aim, volley_id: int | None = None
) -> ContestReport:
    sheet, fighter, target = (
        attacker.character.equipped,
        attacker.fighter,
        found(state.of(target_id), "fighter"),
    )
    if not state.fight.game.has_contests:
        raise Refusal("A tweak fight has no attacks: each blow is an ordinary roll.")
    if waiting := next((name for own, name in state.awaited if own == attacker.id), None):
        raise Refusal(f"{attacker.name}'s attack on {waiting} is still open. Settle it, or pass the turn.")
    chosen = sheet.weapons[aim.weapon : aim.weapon + 1] if aim.weapon is not None else ()
    weapon = combat.in_hand(sheet, chosen[0].name if chosen else fighter.weapon)
    # How many actions is said before the first.
    actions = fighter.actions if fighter.used else aim.actions or fighter.actions
    turn.store.fights.save(
        state.fight.with_fighter(replace(fighter, weapon=weapon.name if weapon else "", actions=actions))
    )
    penalties = (
        (combat.RANGE_PENALTY[aim.range], f"{aim.range} range"),
        (combat.ACTIONS_PENALTY[actions], "extra actions"),
    )
    clauses = [
        combat.attack_skill(sheet, weapon),
        *(f"-{amount} {name}" for amount, name in penalties if amount),
        aim.modifier,
    ]
    roll = notation.read_contest_roll(", ".join(filter(None, clauses)), reader_for(turn, attacker.character))
    return contests.begin(turn, attacker.character, roll, target.character, target.name, volley_id=volley_id)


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
        raise Refusal(f"The target is {state.fight.target} now, so nothing was rolled. Choose again.")
    board.require_fresh(state, step, standing.fighter.seen)
    if not state.fight.game.has_targets:
        raise Refusal("In a victory fight, a skill is rolled with /roll.")
    board.save(turn, board.acting(state, standing))
    roll = skill_check(turn, standing.character, skill, state.fight.target)
    typed = f"{roll.skill.name if roll.skill.from_sheet else '1d10'} vs {roll.base_target}"
    return entries.report(turn, make_roll(turn, roll, standing.character, typed=typed, claims_peril=True))
