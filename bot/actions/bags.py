"""Putting things in bags, taking them out, and passing them on."""

from dataclasses import replace

from bot.actions import who
from bot.actions.turn import Turn, found
from core import limits
from core.bag import STASH, Bag, Item
from core.log import Entry, Kind
from core.party import Character
from core.prep import Note
from core.reading import names, quantities
from core.refusal import Refusal
from core.reports import BagChange, Suggestion
from core.text import fold, matches, one_line, shortened

Holder = Character | None
"""None is the party's stash."""


def holder_named(turn: Turn, name: str | None) -> Holder:
    if not name:
        return who.own(turn)
    return None if who.means_stash(name) else who.find(turn, name, who.known(turn) + _left_behind(turn))


def reachable(turn: Turn, name: str | None) -> Holder:
    """A bag that this person may change: their own, the stash or, for a GM, any."""
    if holder := holder_named(turn, name):
        who.require_control(turn, holder)
    return holder


def _left_behind(turn: Turn) -> list[Character]:
    """Retired characters whose bags a GM has yet to empty."""
    return turn.store.characters.retired_with_items() if turn.is_gm else []


def bag_of(turn: Turn, holder: Holder) -> Bag:
    if not holder:
        return Bag(STASH, "The stash", (), tuple(turn.store.items.held_by(STASH)))
    items = tuple(turn.store.items.held_by(holder.id))
    return Bag(holder.id, holder.name, holder.containers, items, secret=holder.is_npc)


def show(turn: Turn, name: str | None) -> Bag:
    return bag_of(turn, holder_named(turn, name))


def show_again(turn: Turn, holder_id: int) -> Bag:
    return bag_of(turn, None if holder_id == STASH else who.by_id(turn, holder_id))


def item_in(bag: Bag, typed: str, asking: str = "") -> Item:
    """By its name, or by a fragment. `asking` is the option to ask about before acting on one."""
    name = names.quoted(typed) or typed
    if item := bag.stack_of(typed) or bag.stack_of(name):
        return item
    found = names.match(name, bag.items)
    if found.only and (found.whole or not asking):
        return found.only
    if found.only:
        raise names.Question(
            f"Does “{typed}” mean {found.only.name}?", asking, (f"Yes, {found.only.name}", found.only.name)
        )
    if found.fits:
        raise Refusal(f"“{typed}” is not an item's whole name.", *(item.name for item in found.fits[:3]))
    meant = names.meant(name, bag.items)
    raise Refusal(f"{bag.holder_name} has no “{typed}”.", *([meant.name] if meant else []))


def _some_of(bag: Bag, typed: str, quantity: int | None, asking: str = "") -> tuple[Item, int]:
    """`3 torches` is a count, unless a quantity is given too or some item's name begins that way."""
    if quantity or names.match(typed, bag.items).fits:
        return item_in(bag, typed, asking), quantity or 1
    lot = quantities.read_lot(typed)
    if asking and not bag.stack_of(lot.name) and (item := names.match(lot.name, bag.items).only):
        whole = item.label(lot.quantity)
        raise names.Question(f"Does “{typed}” mean {whole}?", asking, (f"Yes, {whole}", whole))
    return item_in(bag, lot.name), lot.quantity


def add(
    turn: Turn, text: str, quantity: int | None, units: float | None, type_: str | None, whose: str | None
) -> BagChange:
    """With a quantity or units, the text is one name. Otherwise it may be a list."""
    holder = reachable(turn, whose)
    if quantity is None and units is None:
        lots = quantities.read_lots(text, bag_of(turn, holder).names)
    else:
        lots = [quantities.named(one_line(text))]
    entries = []
    for lot in lots:
        count = quantity or lot.quantity
        entries.append(
            log_item(
                turn, "item_added", holder, put(turn, holder, lot.name, count, units, type_).label(count)
            )
        )
    return BagChange(tuple(entries), (bag_of(turn, holder),))


def drop(turn: Turn, name: str, quantity: int | None, whose: str | None) -> BagChange:
    holder = reachable(turn, whose)
    item, quantity = _some_of(bag_of(turn, holder), name, quantity, asking="item")
    use_up(turn, item, quantity)
    return BagChange((log_item(turn, "item_dropped", holder, item.label(quantity)),), (bag_of(turn, holder),))


def give(turn: Turn, name: str, quantity: int | None, to: str | None, source: str | None) -> BagChange:
    """Giving to oneself, from nowhere in particular, takes from the stash."""
    receiver = holder_named(turn, to)
    takes = not source and receiver is not None and receiver.id == who.own_if_any(turn).id
    giver = None if takes else reachable(turn, source)
    if (giver and giver.id) == (receiver and receiver.id):
        raise Refusal("That is the bag that it is in.")
    item, quantity = _some_of(bag_of(turn, giver), name, quantity)
    histories = _take(turn, item, quantity)
    there = bag_of(turn, receiver).stack_of(item.name)
    stack = put(turn, receiver, item.name, quantity, *((None, None) if there else (item.units, item.type)))
    # A stack counts as studied by those who have studied all that is in it.
    studied_by = tuple(user for user in item.studied_by if not there or user in there.studied_by)
    turn.store.items.save(replace(stack, studied_by=studied_by))
    for history in histories:
        turn.store.notes.save(
            replace(history, item_id=stack.id, place=history.place + stack.quantity - item.quantity)
        )
    log_item(turn, "item_given", giver, item.label(quantity))
    entry = log_item(turn, "item_received", receiver, item.label(quantity))
    return BagChange(
        (entry,), (bag_of(turn, giver), bag_of(turn, receiver)), stack if stack.units != item.units else None
    )


def put(turn: Turn, holder: Holder, name: str, quantity: int, units: float | None, type_: str | None) -> Item:
    """Like items stack. Units or a type that are given replace the stack's."""
    bag, items = bag_of(turn, holder), turn.store.items
    if stack := bag.stack_of(name):
        limits.at_most(stack.quantity + quantity, limits.QUANTITY, "of one item")
        stack = replace(stack, quantity=stack.quantity + quantity)
    else:
        limits.at_most(len(bag.items) + 1, limits.ITEMS, "kinds of item a bag")
        limits.at_most(items.count() + 1, limits.PARTY_ITEMS, "kinds of item a party")
        stack = Item(
            id=items.new_id(), holder_id=bag.holder_id, name=name, quantity=quantity, added_at=turn.now
        )
    return items.save(replace(stack, units=stack.units if units is None else units, type=type_ or stack.type))


def use_up(turn: Turn, item: Item, quantity: int) -> None:
    """A history stays in the journals that hold it after its item is gone."""
    for history in _take(turn, item, quantity):
        turn.store.notes.save(replace(history, item_id=None))


def log_item(turn: Turn, kind: Kind, holder: Holder, text: str) -> Entry:
    return (
        turn.log(kind, holder, text)
        if holder
        else turn.record(replace(turn.entry(kind, text=text), name="The stash"))
    )


def suggest_items(turn: Turn, typed: str, whose: str | None) -> list[Suggestion]:
    items = bag_of(turn, reachable(turn, whose)).listed(typed, "name")
    return [Suggestion(item.name, item.name) for item in items]


def suggest_holders(turn: Turn, typed: str, *, to_change: bool) -> list[Suggestion]:
    stash = [Suggestion("The party's stash", "stash")] if matches(typed, "The party's stash") else []
    return stash + who.suggest(
        (who.controlled(turn) if to_change else who.known(turn)) + _left_behind(turn), typed
    )


def find_anywhere(turn: Turn, typed: str, whose: str | None, asking: str = "") -> Item:
    """For a GM: an item in the bag named, or in whichever bag has one."""
    turn.require_gm()
    picked = (item.id for label, item in _everywhere(turn) if fold(label) == fold(typed))
    if item_id := who.id_in(typed) or next(picked, None):
        return found(turn.store.items.get(item_id), "item")
    if whose:
        return item_in(show(turn, whose), typed, asking)
    items = turn.store.items.all()
    item = item_in(Bag(STASH, "The party", (), tuple(items)), typed, asking)
    if sum(quantities.same_thing(other.name, item.name) for other in items) > 1:
        raise Refusal(f"More than one bag has “{item.name}”. Pick a suggestion, or say whose with who.")
    return item


def suggest_anywhere(turn: Turn, typed: str) -> list[Suggestion]:
    turn.require_gm()
    return [Suggestion(label, f"id:{item.id}") for label, item in _everywhere(turn) if matches(typed, label)]


def _everywhere(turn: Turn) -> list[tuple[str, Item]]:
    holders = {STASH: "stash"} | {character.id: character.name for character in who.known(turn)}
    items = [item for item in turn.store.items.all() if item.holder_id in holders]
    labels = names.told_apart(f"{shortened(item.name, 50)} ({holders[item.holder_id]})" for item in items)
    return list(zip(labels, items, strict=True))


def _take(turn: Turn, item: Item, quantity: int) -> list[Note]:
    """Returns the histories of the items taken. The last to join a stack is the first to leave it."""
    left = item.quantity - quantity
    if left < 0:
        raise Refusal(f"That bag holds only {item.quantity:,} of “{item.name}”.", f"quantity:{item.quantity}")
    if left:
        turn.store.items.save(replace(item, quantity=left))
    else:
        turn.store.items.delete(item.id)
    return [history for history in turn.store.notes.histories_of(item.id) if history.place >= left]
