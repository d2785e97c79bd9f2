"""Bags, one line an item."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards import arithmetic, log, rolls, throws
from bot.cards.card import (
    OPTIONS_A_LIST,
    Button,
    Card,
    Choice,
    Field,
    Form,
    Row,
    Select,
    Tone,
    control_id,
    in_rows,
)
from bot.cards.markup import MARKDOWN, bold, dotted, escape, small
from bot.cards.sentences import sentence
from bot.cards.sizes import clipped, first_of, long_text, page_by_count
from core import limits
from core.bag import STASH, STASH_NAME, Bag, Container, Item, Order
from core.games import Game
from core.records.bags import BagChange, ItemReport, Study
from core.records.journals import AWAITED
from core.records.log import Seen
from core.records.moves import ItemMove
from core.sheet_text.item_stats import write_stats
from core.text import counted, shortened

_A_PAGE = 20
_EQUIP_BUTTONS = 3
_COINS = OPTIONS_A_LIST - _A_PAGE
_ORDERS: dict[Order, str] = {"name": "name", "added": "date added", "type": "type"}


def card(bag: Bag, order: Order, page_number: int, search: str) -> Card:
    items = bag.listed(search, order)
    coins = [] if search else bag.purse[:_COINS]
    in_the_purse = {item.id for item in coins}
    things = [item for item in items if item.id not in in_the_purse]
    page = page_by_count(len(things), page_number, _A_PAGE)
    shown = things[page.span]
    things_and_coins = [*shown, *coins]
    nothing = f"Nothing matches “{escape(search)}”." if search else "" if coins else "Empty."
    lines = [
        f"## {title(bag)}",
        space(bag),
        small(dotted(*map(_container, bag.containers))),
        "" if search else purse(bag),
        *([item_line(item, order) for item in shown] or [nothing]),
        small(
            dotted(
                f"{counted(len(items), 'match', 'matches')} for “{escape(search)}”" if search else "",
                page.place,
            )
        ),
    ]
    rows: list[Row] = []
    if things_and_coins and bag.within_reach:
        options = [(item.label(item.quantity), item.id) for item in things_and_coins]
        rows.append(Select("Pick an item…", control_id("item_picked"), options))
    buttons = page.buttons(lambda number: control_id("bag_page", bag.holder_id, order, number, search))
    if bag.items:
        orders = [(f"Sort by {label}", value) for value, label in _ORDERS.items()]
        rows.append(
            Select(f"Sorted by {_ORDERS[order]}", control_id("bag_sort", bag.holder_id, search), orders)
        )
        buttons.append(Button("Search…", control_id("bag_search", bag.holder_id, order)))
    if search:
        buttons.append(Button("Show all", control_id("bag_page", bag.holder_id, order, 1, "")))
    is_stash = bag.holder_id == STASH
    more = [Button("Add…", control_id("bag_adding", bag.holder_id))] * bag.within_reach
    more += [Button("Pay…", control_id("bag_paying", bag.holder_id))] * bool(bag.within_reach and bag.purse)
    more.append(Button("My bag" if is_stash else "The stash", control_id("bag_open", not is_stash)))
    return Card(lines, "secret" if bag.secret else "plain", [*rows, *in_rows(buttons + more)])


def purse(bag: Bag) -> str:
    coins = [f"{each.quantity:,} {escape(each.name)}" for each in bag.purse[:_COINS]]
    return f"**Purse:** {dotted(*coins)}" if coins else ""


def paying_form(report: ItemReport) -> Form:
    coins = [(f"{each.name} (you have {each.quantity:,})", each.id) for each in report.bag.purse]
    receivers: list[tuple[str, object]] = [("Nobody: it is spent", "nobody")]
    receivers += [(STASH_NAME, STASH)] * (report.bag.holder_id != STASH)
    receivers += ((each.name, each.id) for each in report.receivers)
    fields: list[Field | Choice] = [
        Field("amount", "How much", 12, hint="25"),
        Choice("coin", "Of", coins, report.item.id),
        Choice("receiver", "To", receivers, "nobody"),
    ]
    return Form("Pay", control_id("bag_paid"), fields)


def adding_form(holder_id: int, game: Game) -> Form:
    field = Field("items", "One item, or a list", 2 * limits.PLAN_LENGTH, hint=game.loot_example, long=True)
    return Form("Add to the bag", control_id("bag_added", holder_id), [field])


def search_form(holder_id: int, order: Order) -> Form:
    field = Field("search", "Part of a name or type", limits.SEARCH_LENGTH, required=False)
    return Form("Search the bag", control_id("bag_found", holder_id, order), [field])


def changed(change: BagChange) -> Card:
    told = sentence(change.entry, around=change.around)
    if len(change.bags) > 1:
        giver = change.bags[0]
        told += f" from {'the stash' if giver.holder_id == STASH else escape(giver.holder_name)}"
    if stack := change.resized_by:
        told += f", and it joins a stack that takes {_units(stack.units)}u each"
    remarks = [] if change.entry.event.kind != "item_added" else list(_of_what_was_added(change))
    may_regret = change.entry.event.kind in ("item_dropped", "item_edited", "money_paid", "unpacked") or any(
        isinstance(move, ItemMove) and move.restyled_from for move in change.entry.changes
    )
    undo = log.undo_button(change.entry if may_regret else None)
    spaces = [f"{title(bag)}: {space(bag)}" for bag in change.bags]
    lines = (used if bag.overfull else small(used) for bag, used in zip(change.bags, spaces, strict=True))
    tone: Tone = "secret" if change.secret else "plain"
    return with_equipping(Card([f"{told}.", *first_of(remarks, 1500), *lines], tone, [undo]), change)


def _of_what_was_added(change: BagChange) -> Iterator[str]:
    for move in (each for each in change.entry.changes if isinstance(each, ItemMove)):
        if not (stack := change.bags[0].stack_of(move.things.name)):
            continue
        whole, (units, type_) = (
            bold(stack.label(stack.quantity)),
            move.restyled_from or (move.units, move.type),
        )
        if units != stack.units and move.restyled_from and not stack.is_money:
            yield f"⚠️ The whole stack, {whole}, now takes {_units(stack.units)}u each, not {_units(units)}u."
        if type_ and type_ != stack.type and move.restyled_from:
            yield f"⚠️ The whole stack, {whole}, is now {escape(stack.type)}, not {escape(type_)}."
        if stack.effect:
            yield small(f"{escape(stack.name)} is under **Use…**: {escape(write_stats(stack.stats))}")


def equip_button(item: Item) -> Button:
    return Button(f"Equip {shortened(item.name, 30)}", control_id("item_equip", item.id), "primary")


def with_equipping(receipt: Card, change: BagChange) -> Card:
    """A receipt that offers to equip what it tells of."""
    items = change.to_equip[:_EQUIP_BUTTONS]
    remarks = (
        small(f"{escape(each.name)} ({escape(write_stats(each.stats))}) does nothing until it is equipped.")
        for each in items
    )
    rows = [*([equip_button(each)] for each in items), *receipt.rows]
    return replace(receipt, lines=[*receipt.lines, *remarks], rows=rows)


def studied(study: Study) -> Card:
    name, item = escape(study.character.name), bold(study.item.name)
    if not study.learned:
        return Card(
            [f"{name} studies {item}, and learns nothing more.", small("A GM can allow another try.")]
        )
    history, entry = study.learned
    head = [f"## {escape(study.item.name)} has a history"]
    foot = [
        small(
            dotted(
                rolls.body(Seen.of(entry))[0],
                throws.faces(entry.throw, MARKDOWN),
                arithmetic.in_short(entry.throw.roll),
            )
        ),
        small(f"It is in {name}'s `/journal`."),
    ]
    return long_text(head, AWAITED if history.is_awaited else history.text, foot, pictures=history.pictures)


def title(bag: Bag) -> str:
    return "The party's stash" if bag.holder_id == STASH else f"{escape(bag.holder_name)}'s bag"


def _units(units: float) -> str:
    return f"{units:,.2f}".rstrip("0").rstrip(".")


def space(bag: Bag) -> str:
    if bag.capacity is None:
        return f"{_units(bag.used)} {'unit' if bag.used == 1 else 'units'} used, no limit"
    over = f" · ⚠️ **overfull by {_units(bag.used - bag.capacity)}**" if bag.overfull else ""
    return f"{_units(bag.used)} of {_units(bag.capacity)} units used{over}"


def _container(container: Container) -> str:
    return f"{escape(container.name)} {_units(container.units)}{' (enchanted)' * container.enchanted}"


def item_line(item: Item, order: Order = "name") -> str:
    return dotted(
        bold(item.label(item.quantity)),
        "" if item.is_money else f"{_units(item.space)}u",
        escape(item.type),
        clipped(escape(write_stats(item.stats)), 80),
        "**in use**" * item.in_use,
        f"<t:{item.added_at}:d>" * (order == "added"),
    )
