"""Moves of items: between bags, and within one stack."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from typing import Any

from bot.actions import counting
from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, no_cards, no_counts, stored
from bot.store.party_store import PartyStore
from core import limits, tracks
from core.bag import STASH, Item, Things
from core.phrases import tr
from core.records.log import Entry
from core.records.moves import ItemEdit, ItemMove, Move
from core.records.prep import History
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text.item_stats import write_stats
from core.text import shortened
from core.tracks import Counted


def leaving(store: PartyStore, stack: Item, quantity: int, target_id: int | None) -> ItemMove:
    """The move that takes things from a stack. The last to join a stack is the first to leave it."""
    left = stack.quantity - quantity
    if left < 0:
        raise Refusal(
            tr("That bag holds only {quantity:,} of “{name}”.", quantity=stack.quantity, name=stack.name),
            f"quantity:{stack.quantity}",
        )
    histories = tuple(
        (each.id, each.place - left) for each in store.notes.histories_of(stack.id) if each.place >= left
    )
    move = ItemMove(
        Things(stack.name, quantity),
        stack.holder_id,
        target_id,
        stack.units,
        stack.type,
        histories=histories,
        stats=stack.stats,
        used_by=stack.holder_id if stack.in_use else None,
        lineage=stack.identity if stack.stats.shield and not left else 0,
    )
    return kept_apart(store, move)


def to_the_stash(store: PartyStore, holder_id: int) -> list[ItemMove]:
    """The moves that empty a bag."""
    return [leaving(store, item, item.quantity, STASH) for item in store.items.held_by(holder_id)]


def kept_apart(store: PartyStore, move: ItemMove) -> ItemMove:
    name = move.things.name
    free = name if move.target_id is None else name_in(store, move.target_id, name, move.stats)
    return replace(move, arrives_as=None if free == name else free)


def name_in(store: PartyStore, holder_id: int, name: str, stats: Sheet) -> str:
    """The name under which things are stacked.

    Things never join a stack that does something else, which would lose or spread what they do.
    """
    does = write_stats(stats)
    mark = shortened(re.sub("^weapon |[()]", "", does) or "plain", limits.NAME_LENGTH - 10)
    others = (
        f"{name[: limits.NAME_LENGTH]} ({mark}){f' #{number}' if number > 1 else ''}" for number in count(1)
    )
    for free in chain([name], others):
        there = store.items.stack(holder_id, free)
        if not there or write_stats(there.stats) == does:
            break
    return free


def _move_items(ledger: Ledger, move: ItemMove) -> None:
    store = ledger.store
    name, quantity = move.things.name, move.things.quantity
    source = None if move.source_id is None else store.items.stack(move.source_id, name)
    if source and source.quantity == quantity:
        store.items.delete(source.id)
    elif source:
        store.items.set_fields(source.id, quantity=source.quantity - quantity)
        _close_ranks(store, move, source.id, source.quantity - quantity)
    target = None if move.target_id is None else _join(store, move, move.target_id, source, ledger.now)
    for note_id, place in move.histories:
        # A history stays in the journals that hold it after its item is gone.
        if isinstance(history := store.notes.get(note_id), History):
            below = target.quantity - quantity if target else 0
            store.notes.save(replace(history, item_id=target.id if target else None, place=below + place))


def _close_ranks(store: PartyStore, move: ItemMove, stack_id: int, left: int) -> None:
    """Renumber the items that have a history, after plain ones have left their stack."""
    staying = [each for each in store.notes.histories_of(stack_id) if each.id not in dict(move.histories)]
    free = (place for place in range(left) if all(each.place != place for each in staying))
    for history, place in zip((each for each in staying if each.place >= left), free, strict=False):
        store.notes.save(replace(history, place=place))


def _join(store: PartyStore, move: ItemMove, holder_id: int, source: Item | None, now: int) -> Item:
    items, studied_by = store.items, source.studied_by if source else ()
    if not (stack := items.stack(holder_id, move.arriving.name)):
        limits.at_most(
            items.count_held(holder_id) + 1, limits.ITEMS, "The limit is {most:,} kinds of item a bag."
        )
        limits.at_most(items.count() + 1, limits.PARTY_ITEMS, "The limit is {most:,} kinds of item a party.")
        return items.save(
            Item(
                id=items.new_id(),
                holder_id=holder_id,
                name=move.arriving.name,
                quantity=move.things.quantity,
                units=move.units,
                type=move.type,
                added_at=now,
                studied_by=studied_by,
                stats=move.stats,
                lineage=move.lineage,
                in_use=move.used_by == holder_id and _can_be_worn(store, holder_id, move.stats),
            )
        )
    stack = replace(stack, quantity=stack.quantity + move.things.quantity)
    limits.at_most(stack.quantity, limits.QUANTITY, "The limit is {most:,} of one item.")
    items.set_fields(stack.id, quantity=stack.quantity)
    if source:
        # A stack counts as studied by those who have studied all that is in it.
        return items.save(
            replace(stack, studied_by=tuple(user for user in studied_by if user in stack.studied_by))
        )
    return items.save(replace(stack, units=move.units, type=move.type)) if move.restyled_from else stack


def _can_be_worn(store: PartyStore, holder_id: int, stats: Sheet) -> bool:
    used = store.items.in_use_by(holder_id)
    return len(used) < limits.ITEMS_IN_USE and not any(each.takes_the_place_of(stats) for each in used)


def _reverse_items(ledger: Ledger, move: ItemMove, entry: Entry) -> Inverse:
    store = ledger.store
    if move.source_id and not (store.characters.get(move.source_id) or store.log.first_offer(move.source_id)):
        return Inverse(stays=_moved_on(move.things))
    if move.target_id is None:
        return Inverse([kept_apart(store, replace(move, source_id=None, target_id=move.source_id))])
    stack = store.items.stack(move.target_id, move.arriving.name)
    there = min(stack.quantity if stack else 0, move.things.quantity)
    gone = (
        _moved_on(Things(move.things.name, move.things.quantity - there))
        if there < move.things.quantity
        else ""
    )
    if not stack:
        return Inverse(stays=gone)
    resized: list[Move] = []
    if move.restyled_from and (stack.units, stack.type) == (move.units, move.type):
        was = replace(stack.description, units=move.restyled_from[0], type=move.restyled_from[1])
        resized += counting.item_moves(stack, was)
    back = leaving(store, stack, there, move.source_id)
    if move.source_id is None:
        # A gain takes plain things back before any that have a history.
        plain_below = stack.quantity - there - (len(store.notes.histories_of(stack.id)) - len(back.histories))
        own = tuple(each for each in back.histories if each[0] in dict(move.histories))
        others = tuple(each for each in back.histories if each not in own)
        back = replace(back, histories=own + others[plain_below:])
    units, type_ = move.restyled_from or (move.units, move.type)
    back = replace(back, units=units, type=type_)
    if move.source_id is None:
        return Inverse([*resized, back], gone)
    home = kept_apart(store, replace(back, things=Things(move.things.name, there)))
    return Inverse([replace(back, arrives_as=home.arriving.name, used_by=move.used_by or back.used_by)], gone)


def _moved_on(things: Things) -> str:
    return tr("{things} had moved on since, and could not be moved back.", things=things)


def _its_shield(move: ItemMove) -> Iterable[Counted]:
    return [Counted(move.lineage, "shield", of_item=True)] if move.lineage else []


def _edit_item(ledger: Ledger, move: ItemEdit) -> None:
    items = ledger.store.items
    stack = stored(items.stack(move.holder_id, move.was.name))
    items.save(replace(stack, name=move.now.name, units=move.now.units, type=move.now.type))
    items.set_fields(stack.id, stats=tracks.counted_as(move.now.stats, stack.stats), in_use=move.now.in_use)


def _reverse_edit(ledger: Ledger, move: ItemEdit, entry: Entry) -> Inverse:
    stack, namesake = (ledger.store.items.stack(move.holder_id, each.name) for each in (move.now, move.was))
    if not stack or stack.description.uncounted != move.now.uncounted or namesake not in (None, stack):
        return Inverse(stays=tr("{name} has changed or moved on since.", name=move.now.name))
    counts = counting.old_counts(stack.identity, stack.stats, move.now.stats, move.was.stats, of_item=True)
    return Inverse([ItemEdit(move.holder_id, move.now.uncounted, move.was.uncounted), *counts])


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    ItemMove: Behaviour(_move_items, _reverse_items, no_cards, _its_shield),
    ItemEdit: Behaviour(_edit_item, _reverse_edit, no_cards, no_counts),
}
