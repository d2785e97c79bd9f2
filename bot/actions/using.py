"""Use…: a character's abilities and the items that have an effect, and using one on somebody."""

from collections.abc import Iterator
from dataclasses import replace

from bot.actions import banks, contests, deeds, entries, subjects, undo, who
from bot.actions.fights import acting, board, front
from bot.actions.moves import stacks
from bot.actions.throwing import make_roll, reader_for
from bot.actions.turn import Turn, found
from core import abilities, combat, limits, marks, notation
from core.phrases import Phrase, tr
from core.records import events
from core.records.contests import ContestReport
from core.records.deeds import Repertoire, Target, Targeting, Usable
from core.records.faces import figure_of
from core.records.fights import Aim, FightReport
from core.records.log import EntryReport
from core.records.party import Character
from core.records.subjects import Subject
from core.refusal import Refusal
from core.sheet import SavedRoll
from core.systems import spent_on, wyrd_due
from core.text import fold
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_ITEMS_LISTED = 25
_TARGETS_LISTED = 100


def repertoire(turn: Turn, character_id: int, aim: str = "") -> Repertoire:
    character = who.to_act_as(turn, character_id)
    items = turn.store.items.with_stats(character.id, "rolls")[:_ITEMS_LISTED]
    usables = (
        *(_ability(turn, character, each, aim) for each in character.sheet.abilities),
        *(Usable(f"i{each.id}", each.name, each.effect, quantity=each.quantity) for each in items),
    )
    return _of(turn, character, usables)


def _of(turn: Turn, character: Character, usables: tuple[Usable, ...] = ()) -> Repertoire:
    after, _ = turn.store.log.last_act(turn.user.id)
    return Repertoire(turn.party, character.id, who.face(turn, character).name, usables, after)


def _ability(turn: Turn, character: Character, ability: SavedRoll, typed: str = "") -> Usable:
    """With the roll that it would make, or else with what stands in its way."""
    usable = Usable(f"a{marks.of(ability)}", ability.name, ability.effect, against=ability.against)
    try:
        roll = _roll_of(turn, character, ability, _in_full(ability, typed, Aim()))
        attacks = abilities.is_an_attack(ability, roll, character.equipped) and turn.party.game.has_contests
        if aim := _aim_in(typed, attacks=attacks):
            roll = _roll_of(turn, character, ability, _in_full(ability, typed, aim))
    except Refusal as refusal:
        return replace(usable, obstacle=refusal.cause)
    if attacks and isinstance(roll, VictoryRoll):
        fighter, reader = (
            turn.fighter(character.id),
            reader_for(turn, character, for_an_action=True),
        )
        armed, _ = abilities.armed(
            roll, reader, combat.in_hand(reader.sheet, fighter.weapon if fighter else "")
        )
        roll = combat.with_edges(armed, character.conditions, "attack")
    return replace(usable, roll=roll, is_aimed=attacks or ability.needs_a_target)


def _aim_in(typed: str, *, attacks: bool) -> Aim | None:
    """What was set under More… before Use… was pressed. Only an attack has a range, or goes all out."""
    aim = Aim.unpacked(typed)
    return Aim(modifier=aim.modifier) if aim and not attacks else aim


def _in_full(ability: SavedRoll, typed: str, aim: Aim) -> str:
    """An ability's roll as it would be typed, with the modifiers of an aim."""
    clauses, hash_, label = (ability.name if not typed or Aim.unpacked(typed) else typed).partition("#")
    return ", ".join([clauses, *acting.modifiers_of(aim)]) + hash_ + label


def _roll_of(turn: Turn, character: Character, ability: SavedRoll, text: str) -> TweakRoll | VictoryRoll:
    roll = notation.read(text, reader_for(turn, character, for_an_action=True))
    abilities.check(ability, roll, turn.party.game)
    if not isinstance(roll, TweakRoll | VictoryRoll) or roll.saved_as != ability.name:
        raise Refusal(
            tr("“{name}” does not read as this ability. Give it a name in plain words.", name=ability.name)
        )
    wyrd_due(roll, character.sheet)
    banks.require(turn, character, spent_on(roll))
    return roll


def _picked(turn: Turn, character: Character, key: str, typed: str) -> Usable:
    item = turn.store.items.get(int(key[1:])) if key.startswith("i") else None
    if item and item.holder_id == character.id and item.effect:
        return Usable(key, item.name, item.effect, quantity=item.quantity)
    ability = next((each for each in character.sheet.abilities if key == f"a{marks.of(each)}"), None)
    if not ability:
        raise Refusal(tr("That has been used up or changed since. Press Use… again."))
    usable = _ability(turn, character, ability, typed)
    if usable.obstacle:
        raise Refusal(usable.obstacle)
    return usable


def typed_for(turn: Turn, character: Character, saved_as: str, typed: str) -> Targeting | None:
    """Whom to choose from, if a typed roll is an ability that needs a target."""
    if not (ability := character.sheet.ability(saved_as)):
        return None
    typed = "" if fold(typed) == fold(ability.name) else typed
    usable = _picked(turn, character, f"a{marks.of(ability)}", typed)
    if not (ability.needs_a_target or (usable.is_aimed and turn.fighter(character.id))):
        return None
    limits.at_most(
        len(typed),
        limits.SEARCH_LENGTH,
        "The limit is {most:,} characters for an ability with its modifiers.",
    )
    return targeting(turn, character.id, usable.key, typed)


def targeting(turn: Turn, character_id: int, key: str, typed: str = "") -> Targeting:
    character = who.to_act_as(turn, character_id)
    usable = _picked(turn, character, key, typed)
    targets = tuple(_targets(turn, _board(turn), character, usable)) if usable.is_aimed else ()
    if usable.is_aimed and not targets:
        kind = usable.effect.kind if usable.effect else ""
        raise Refusal(_NOBODY.get(kind, _NOBODY_ELSE)())
    return Targeting(_of(turn, character), usable, targets[:_TARGETS_LISTED], typed)


_NOBODY_ELSE = Phrase("Nobody else is here to use that on. /contest can name anybody.")
_NOBODY = {"heal": Phrase("Nobody here is hurt."), "cure": Phrase("Nobody here has a condition to cure.")}


def _board(turn: Turn) -> FightReport | None:
    return board.running(turn) if turn.is_at_a_table else None


def _stored(turn: Turn, character_id: int) -> Character:
    return found(turn.store.characters.get(character_id))


def _targets(turn: Turn, state: FightReport | None, user: Character, usable: Usable) -> Iterator[Target]:
    """Its user, the party and the board. Allies come first for what helps, and foes for what does not."""
    effect, fighters = usable.effect, {each.id: each.fighter for each in (state.standings if state else ())}
    party = who.present(turn)[: limits.CALLED_CHARACTERS]
    there = [_stored(turn, own) for own in dict.fromkeys((user.id, *(each.id for each in party), *fighters))]
    helps = effect is not None and effect.kind != "harm" and not effect.hinders
    there.sort(key=lambda each: (each.is_npc == user.is_npc) != helps)
    for character in there:
        if character.id == user.id and (usable.against or not effect or effect.kind == "harm"):
            continue
        fighter = fighters.get(character.id)
        secrets = (
            fighter.secrets
            if fighter
            else tuple(each.name for each in character.conditions if character.is_npc)
        )
        figure = figure_of(character, who.face(turn, character).name, secrets)
        if effect and effect.kind == "cure":
            yield from (
                Target(figure, each.name) for each in character.conditions if each.name not in secrets
            )
        elif effect and effect.kind == "heal":
            yield from [Target(figure)] if figure.health not in (None, "unhurt") else []
        elif helps or not (state and fighter and state.of(character.id) not in state.up):
            yield Target(figure)


def use(
    turn: Turn, character_id: int, key: str, after: int, typed: str, target_key: str
) -> EntryReport | ContestReport:
    """Use an ability or an item. One that needs no target takes any `target_key`."""
    user, state = who.to_act_as(turn, character_id), _board(turn)
    if turn.store.log.has_used_something(turn.user.id, user.id, after):
        raise Refusal(tr("You have acted since that was drawn, so nothing was used. Press Use… again."))
    usable, own = _picked(turn, user, key, typed), state.of(user.id) if state else None
    if state and own:
        acting.require_ready(state, own)
    elif turn.party.game.has_tracks and combat.is_down(user.sheet):
        raise Refusal(tr("{name} is down.", name=user.name))
    offered = _targets(turn, state, user, usable) if usable.is_aimed else ()
    picked = next((each for each in offered if each.key == target_key), None)
    if usable.is_aimed and not picked:
        raise Refusal(tr("That target has changed since, so nothing was used. Press Use… again."))
    target, cures = (_stored(turn, picked.figure.face.id), picked.condition) if picked else (None, "")
    if not (ability := user.sheet.ability(usable.name) if usable.roll else None):
        return _consume(turn, state, user, usable, found(target), cures)
    attacks = usable.is_aimed and abilities.is_an_attack(ability, found(usable.roll), user.equipped)
    usual = acting.again(own, target.id) if own and target and attacks else Aim()
    aim = _aim_in(typed, attacks=attacks) or usual
    roll = _roll_of(turn, user, ability, text := _in_full(ability, typed, aim))
    if target and (attacks or ability.against) and isinstance(roll, VictoryRoll):
        return contests.begin(turn, user, roll, target, who.face(turn, target).name, aim=aim, cures=cures)
    deed = deeds.begun(turn, state, ability.name, ability.effect, target, cures=cures) if target else None
    entry = make_roll(turn, roll, user, typed="" if deed else text, claims_peril=True, deed=deed)
    return entries.report(turn, deeds.follow_roll(turn, entry))


def _consume(
    turn: Turn, state: FightReport | None, user: Character, usable: Usable, target: Character, cures: str
) -> EntryReport:
    deed = deeds.begun(turn, state, usable.name, usable.effect, target, cures=cures)
    gone = stacks.leaving(turn.store, found(turn.store.items.get(int(usable.key[1:]))), 1, None)
    action = board.action_of(turn, user.id) if state else []
    event, name = events.Consumed("consumed", deed), who.face(turn, user).name
    entry = deeds.settle(
        turn, turn.record(turn.entry(event, user, gone, *action, name=name, audience=turn.audience)), 0
    )
    if state:
        board.move_on(turn)
    if state and front.is_fought_here(turn):
        front.move_to(turn, Subject("entry", entry.id))
    return entries.report(turn, entry)


def decide(turn: Turn, entry_id: int, is_allowed: bool) -> EntryReport | ContestReport:
    """A GM's answer to an effect that waits for one. Refusing it voids it, which gives its cost back."""
    if is_allowed:
        deeds.allow(turn, entry_id)
    else:
        undo.reverse(turn, deeds.awaiting_gm(turn, entry_id))
    return subjects.holding(turn, found(turn.store.log.get(entry_id)))
