"""Putting things in bags, taking them out, and passing them on."""

from collections.abc import Collection
from dataclasses import replace

from bot.actions import references, who
from bot.actions.moves import stacks
from bot.actions.turn import Turn, found
from core.bag import STASH, STASH_NAME, Bag, Item, stack_joined
from core.cues import Goods, doubtful, goods_of
from core.phrases import tr
from core.reading import lists, names, quantities
from core.records import events
from core.records.bags import BagChange, Handling
from core.records.log import Entry
from core.records.moves import ItemMove, Move
from core.records.party import Character, Listed
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import fold, matches, shortened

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


def _left_behind(turn: Turn) -> list[Listed]:
    """Retired characters whose bags a GM has yet to empty."""
    return turn.store.characters.retired_with_items() if turn.is_gm else []


def bag_of(turn: Turn, holder: Holder) -> Bag:
    if not holder:
        return Bag(STASH, STASH_NAME, (), tuple(turn.store.items.held_by(STASH)), within_reach=True)
    items = tuple(turn.store.items.held_by(holder.id))
    is_own = turn.is_gm or holder.owner_id == turn.user.id
    return Bag(holder.id, holder.name, holder.containers, items, secret=holder.is_npc, within_reach=is_own)


def show(turn: Turn, name: str | None) -> Bag:
    return bag_of(turn, holder_named(turn, name))


def show_again(turn: Turn, holder_id: int) -> Bag:
    return bag_of(turn, None if holder_id == STASH else who.by_id(turn, holder_id))


def item_in(bag: Bag, typed: str, asking: str = "") -> Item:
    """Find an item in a bag by its name or a part of it. `asking` is the option to ask about first."""
    name = names.quoted(typed) or typed
    if item := bag.stack_of(typed) or bag.stack_of(name):
        return item
    found = names.match(name, bag.items)
    if found.only and (found.whole or not asking):
        return found.only
    if found.only:
        raise names.Question(
            tr("Does “{typed}” mean {name}?", typed=typed, name=found.only.name),
            asking,
            (tr("Yes, {name}", name=found.only.name), found.only.name),
        )
    if found.fits:
        raise Refusal(
            tr("“{typed}” is not an item's whole name.", typed=typed), *(item.name for item in found.fits[:3])
        )
    meant = names.meant(name, bag.items)
    raise Refusal(
        tr("{holder_name} has no “{typed}”.", holder_name=bag.holder_name, typed=typed),
        *([meant.name] if meant else []),
    )


def _some_of(
    turn: Turn, holder: Holder, typed: str, quantity: int | None, asking: str = ""
) -> tuple[Item, int]:
    """`3 torches` is a count, unless a quantity is given too or some item's name begins that way."""
    if stack := turn.store.items.stack(holder.id if holder else STASH, typed):
        return stack, quantity or 1
    bag = bag_of(turn, holder)
    if quantity or names.match(typed, bag.items).fits:
        return item_in(bag, typed, asking), quantity or 1
    lot = turn.read(quantities.read_lot, typed)
    if asking and not bag.stack_of(lot.name) and (item := names.match(lot.name, bag.items).only):
        whole = item.label(lot.quantity)
        raise names.Question(
            tr("Does “{typed}” mean {whole}?", typed=typed, whole=whole),
            asking,
            (tr("Yes, {whole}", whole=whole), whole),
        )
    return item_in(bag, lot.name), lot.quantity


def add(
    turn: Turn,
    text: str,
    quantity: int | None,
    units: float | None,
    type_: str | None,
    whose: str | None,
    option: str = "item",
) -> Handling:
    """Put things in a bag.

    With a quantity or units, the text is one name. Otherwise it may be a list, given in `option`.
    """
    holder = reachable(turn, whose)
    bag = bag_of(turn, holder)
    is_one_name = quantity is not None or units is not None
    sheet = holder.sheet if holder else Sheet()
    added: list[ItemMove] = []
    for goods, is_counted in turn.read(
        _listed, text, quantity, bag.names, sheet, option, is_one_name=is_one_name
    ):
        goods = _more_of(bag, goods, is_counted=is_counted)
        added.append(turn.make(arriving(turn, bag.holder_id, goods, units, type_)))
    entry = turn.entry(
        events.Handled("item_added", tuple(move.things for move in added)),
        holder,
        *added,
        name="" if holder else STASH_NAME,
    )
    return Handling(turn.store.log.save(entry), (holder,))


def _listed(
    text: str, quantity: int | None, known: Collection[str], sheet: Sheet, option: str, *, is_one_name: bool
) -> list[tuple[Goods, bool]]:
    """What some text lists, and whether each was given a number."""
    listing = lists.one_name(text) if is_one_name else lists.read_list(text, known)
    goods = [goods_of(lot.name, quantity or lot.quantity, text, known, sheet) for lot in listing.lots]
    if listing.doubts:
        raise doubtful(goods, listing.doubts, option)
    return [(each, bool(quantity or lot.count)) for each, lot in zip(goods, listing.lots, strict=True)]


def _more_of(bag: Bag, goods: Goods, *, is_counted: bool) -> Goods:
    """A bare name means what the bag calls so, with all that it does. `1 crown` means the purse's."""
    if goods.stats != Sheet() or not (stack := bag.stack_of(goods.things.name)):
        return goods
    is_same = stack_joined([stack], goods.things.name) or (is_counted and stack.is_money)
    return Goods(replace(goods.things, name=stack.name), stack.stats) if is_same else goods


def add_in_window(turn: Turn, holder_id: int, text: str) -> Handling:
    """Add from the bag's window. A newcomer's window shows a character who is not stored yet."""
    is_stored = turn.store.characters.get(holder_id)
    return add(
        turn,
        text,
        None,
        None,
        None,
        "stash" if holder_id == STASH else f"id:{holder_id}" if is_stored else None,
        "items",
    )


def arriving(
    turn: Turn, holder_id: int, goods: Goods, units: float | None, type_: str | None, new_units: float = 1
) -> ItemMove:
    """The move that brings goods to a holder's stack. Units or a type that are given replace the stack's."""
    goods = goods.at_a_table_of(turn.party.game)
    name = stacks.name_in(turn.store, holder_id, goods.things.name, goods.stats)
    stack = turn.store.items.stack(holder_id, name)
    old = (stack.units, stack.type) if stack else (new_units, "")
    style = old[0] if units is None else units, type_ or old[1]
    return ItemMove(
        replace(goods.things, name=stack.name if stack else name),
        None,
        holder_id,
        *style,
        restyled_from=old if stack and style != old else None,
        stats=goods.stats,
    )


def drop(turn: Turn, name: str, quantity: int | None, whose: str | None) -> Handling:
    holder = reachable(turn, whose)
    move = stacks.leaving(turn.store, *_some_of(turn, holder, name, quantity, asking="item"), None)
    return Handling(log_item(turn, events.Handled("item_dropped", (move.things,)), holder, move), (holder,))


def give(turn: Turn, name: str, quantity: int | None, to: str | None, source: str | None) -> Handling:
    """Give an item. Giving to oneself, from nowhere in particular, takes from the stash."""
    receiver = holder_named(turn, to)
    takes = not source and receiver is not None and receiver.id == who.own_if_any(turn).id
    giver = None if takes else reachable(turn, source)
    if (giver and giver.id) == (receiver and receiver.id):
        raise Refusal(tr("That is the bag that it is in."))
    item, quantity = _some_of(turn, giver, name, quantity)
    move = stacks.leaving(turn.store, item, quantity, receiver.id if receiver else STASH)
    given = log_item(turn, events.Handled("item_given", (move.things,)), giver)
    entry = log_item(turn, events.Handled("item_received", (move.arriving,), given.id), receiver, move)
    return Handling(entry, (giver, receiver))


def afterwards(turn: Turn, handling: Handling) -> BagChange:
    bags = tuple(bag_of(turn, each) for each in handling.holders)
    return BagChange(handling.entry, bags, references.around(turn, [handling.entry]))


def log_item(turn: Turn, event: events.Event, holder: Holder, *moves: Move) -> Entry:
    return turn.record(turn.entry(event, holder, *moves, name="" if holder else STASH_NAME))


def suggest_items(turn: Turn, typed: str, whose: str | None) -> list[Suggestion]:
    items = bag_of(turn, reachable(turn, whose)).listed(typed, "name")
    return [Suggestion(item.name, item.name) for item in items]


def suggest_holders(turn: Turn, typed: str, *, to_change: bool) -> list[Suggestion]:
    stash = [Suggestion(tr("The party's stash"), "stash")] if matches(typed, tr("The party's stash")) else []
    return stash + who.suggest(
        (who.controlled(turn) if to_change else who.known(turn)) + _left_behind(turn), typed
    )


def find_anywhere(turn: Turn, typed: str, whose: str | None, asking: str = "") -> Item:
    """For a GM: an item in the bag named, or in whichever bag has one."""
    turn.require_gm()
    labelled = [] if who.id_in(typed) else _everywhere(turn)
    if item_id := who.id_in(typed) or next(
        (item.id for label, item in labelled if fold(label) == fold(typed)), None
    ):
        return found(turn.store.items.get(item_id))
    if whose:
        return item_in(show(turn, whose), typed, asking)
    items = turn.store.items.all()
    item = item_in(Bag(STASH, tr("The party"), (), tuple(items)), typed, asking)
    if sum(quantities.same_thing(other.name, item.name) for other in items) > 1:
        raise Refusal(
            tr("More than one bag has “{name}”. Pick a suggestion, or say whose with who.", name=item.name)
        )
    return item


def suggest_anywhere(turn: Turn, typed: str) -> list[Suggestion]:
    turn.require_gm()
    return [Suggestion(label, f"id:{item.id}") for label, item in _everywhere(turn) if matches(typed, label)]


def _everywhere(turn: Turn) -> list[tuple[str, Item]]:
    holders = {STASH: "stash"} | {character.id: character.name for character in who.known(turn)}
    items = [item for item in turn.store.items.all() if item.holder_id in holders]
    labels = names.told_apart(f"{shortened(item.name, 50)} ({holders[item.holder_id]})" for item in items)
    return list(zip(labels, items, strict=True))
