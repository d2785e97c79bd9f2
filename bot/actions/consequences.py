"""What a costly or critically failed tweak roll costs: a condition, an item, or a step of a clock."""

from dataclasses import replace
from typing import Literal

from bot.actions import bags, clocks, conditions, who
from bot.actions.moves import stacks
from bot.actions.turn import Turn, found
from core import limits
from core.bag import Bag, Item, Things
from core.records import events
from core.records.log import Entry
from core.records.moves import ConditionMove, Move
from core.records.party import Character
from core.refusal import Refusal

Harm = Literal["damaged", "lost"]
_DAMAGED = " (damaged)"


def costly(turn: Turn, entry_id: int) -> tuple[Entry, Character, Bag]:
    turn.require_gm()
    entry = found(turn.store.log.get(entry_id), "roll")
    if not entry.invites_consequence:
        raise Refusal("That roll was voided." if entry.voided else "That roll has no cost to name.")
    character = found(turn.store.characters.get(entry.character_id), "character")
    return entry, character, bags.bag_of(turn, character)


def condition(turn: Turn, entry_id: int, name: str, penalty: int, skills: str) -> Entry:
    entry, character, _ = costly(turn, entry_id)
    given = conditions.new_condition(turn, character, name, penalty, skills)
    event = events.Consequence("consequence", entry.id, "condition", given.name)
    return _log(turn, entry, character, event, ConditionMove(character.id, given, True))


def carried(turn: Turn, entry_id: int, item_id: int) -> Item:
    """An item of the character whose roll has a cost."""
    *_, bag = costly(turn, entry_id)
    return found(next((each for each in bag.items if each.id == item_id), None), "item")


def harm_item(turn: Turn, entry_id: int, how: Harm, item_id: int, quantity: int) -> Entry:
    entry, character, _ = costly(turn, entry_id)
    item = carried(turn, entry_id, item_id)
    if quantity > item.quantity:
        raise Refusal(f"{character.name} has only {item.quantity:,} of “{item.name}”.")
    moves = [gone := stacks.leaving(turn.store, item, quantity, None)]
    if how == "damaged":
        name = item.name.removesuffix(_DAMAGED)[: limits.TITLE_LENGTH - len(_DAMAGED)] + _DAMAGED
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
    return turn.record(replace(entry, audience=roll.audience, channel_id=roll.channel_id))
