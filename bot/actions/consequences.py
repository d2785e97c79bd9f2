"""What follows from a tweak roll: a condition, an item lost, a step of a clock, or a turn in a fight."""

from dataclasses import replace
from typing import Literal

from bot.actions import bags, clocks, conditions, who
from bot.actions.fights import board
from bot.actions.moves import stacks
from bot.actions.turn import Turn, found
from core import edges, limits
from core.bag import Bag, Item, Things
from core.edges import Step
from core.markers import DAMAGED
from core.phrases import tr
from core.records import events
from core.records.fights import Standing
from core.records.log import Entry
from core.records.moves import ConditionMove, Move
from core.records.party import Character
from core.refusal import Refusal

Harm = Literal["damaged", "lost"]


def costly(turn: Turn, entry_id: int) -> tuple[Entry, Character, Bag]:
    turn.require_gm()
    entry = found(turn.store.log.get(entry_id))
    if not entry.invites_consequence:
        raise Refusal(tr("That roll was undone.") if entry.voided else tr("That roll has no cost to name."))
    character = found(turn.store.characters.get(entry.character_id))
    return entry, character, bags.bag_of(turn, character)


def condition(turn: Turn, entry_id: int, name: str, penalty: int, skills: str) -> Entry:
    entry, character, _ = costly(turn, entry_id)
    given = conditions.new_condition(turn, character, name, penalty, skills)
    event = events.Consequence("consequence", entry.id, "condition", given.name)
    return _log(turn, entry, character, event, ConditionMove(character.id, given, True))


def foes_faced(turn: Turn, entry: Entry) -> list[Standing] | None:
    """The foes who are up, or None unless a roll is a step of the fight that is running."""
    state = board.running(turn) if entry.logged.is_a_step and entry.place == turn.place else None
    if not (
        state and state.fight.has_had(entry.character_id, since=entry.id) and state.of(entry.character_id)
    ):
        return None
    return [each for each in state.up if each.fighter.is_foe and each.id != entry.character_id]


def next_step(turn: Turn, entry_id: int, step: Step, foe_id: int) -> Entry:
    """Follow a roll in a fight with something ready-made, for its roller or, with a `foe_id`, for a foe."""
    entry, character, _ = costly(turn, entry_id)
    if (foes := foes_faced(turn, entry)) is None:
        raise Refusal(tr("That roll's fight is over, or its roller has left it."))
    if foe_id:
        character = found(next((each for each in foes if each.id == foe_id), None)).character
    moves = conditions.renewing(turn, character, edges.step(step, turn.party.game))
    given = moves[-1].condition
    how: Literal["down", "edge", "condition"] = (
        "down" if given.downs else "edge" if given.is_edge else "condition"
    )
    return _log(turn, entry, character, events.Consequence("consequence", entry.id, how, given.name), *moves)


def carried(turn: Turn, entry_id: int, item_id: int) -> Item:
    """An item of the character whose roll has a cost."""
    *_, bag = costly(turn, entry_id)
    return found(next((each for each in bag.items if each.id == item_id), None))


def harm_item(turn: Turn, entry_id: int, how: Harm, item_id: int, quantity: int) -> Entry:
    entry, character, _ = costly(turn, entry_id)
    item = carried(turn, entry_id, item_id)
    if quantity > item.quantity:
        raise Refusal(
            tr(
                "{character} has only {quantity:,} of “{item}”.",
                character=character.name,
                quantity=item.quantity,
                item=item.name,
            )
        )
    moves = [gone := stacks.leaving(turn.store, item, quantity, None)]
    if how == "damaged":
        name = item.name.removesuffix(DAMAGED)[: limits.TITLE_LENGTH - len(DAMAGED)] + DAMAGED
        moves.append(replace(gone, things=Things(name, quantity), source_id=None, target_id=character.id))
    told = quantity if item.quantity > 1 or item.is_money else 0
    return _log(
        turn, entry, character, events.Consequence("consequence", entry.id, how, item.name, told), *moves
    )


def move_clock(turn: Turn, entry_id: int, clock_id: int) -> Entry:
    entry, character, _ = costly(turn, entry_id)
    clock = clocks.one(turn, clock_id)
    tick = clocks.tick_of(turn, clock, 1)
    event = events.Consequence("consequence", entry.id, "clock", clock.title_for_players)
    return (
        _log(turn, entry, character, event, tick)
        if clock.shown
        else turn.log(event, character, tick, secret=True)
    )


def _log(turn: Turn, roll: Entry, character: Character, event: events.Consequence, *moves: Move) -> Entry:
    """For whoever saw the roll."""
    entry = turn.entry(event, character, *moves, name=who.face(turn, character).name)
    return turn.record(entry.beside(roll))
