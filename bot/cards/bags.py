"""Bags, one line an item."""

import re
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
from core import limits, markers
from core.bag import STASH, STASH_NAME, Bag, Container, Item, Order
from core.games import Game
from core.phrases import Phrase, in_digits, tr, tr_count, with_decimals
from core.records.bags import BagChange, ItemReport, Study
from core.records.journals import AWAITED
from core.records.log import Seen
from core.records.moves import ItemMove
from core.sheet_text.item_stats import write_stats
from core.text import shortened

_A_PAGE = 20
_EQUIP_BUTTONS = 3
_LIKE_AN_EFFECT = re.compile(r"\((?:heal|cure|give)s?\b", re.I)
_COINS = OPTIONS_A_LIST - _A_PAGE
# The label of each order as a choice, and as the one in force.
_ORDERS: dict[Order, tuple[Phrase, Phrase]] = {
    "name": (Phrase("Sort by name"), Phrase("Sorted by name")),
    "added": (Phrase("Sort by date added"), Phrase("Sorted by date added")),
    "type": (Phrase("Sort by type"), Phrase("Sorted by type")),
}


def card(bag: Bag, order: Order, page_number: int, search: str) -> Card:
    items = bag.listed(search, order)
    coins = [] if search else bag.purse[:_COINS]
    in_the_purse = {item.id for item in coins}
    things = [item for item in items if item.id not in in_the_purse]
    page = page_by_count(len(things), page_number, _A_PAGE)
    shown = things[page.span]
    things_and_coins = [*shown, *coins]
    nothing = (
        tr("Nothing matches “{search}”.", search=escape(search)) if search else "" if coins else tr("Empty.")
    )
    lines = [
        f"## {title(bag)}",
        space(bag),
        small(dotted(*map(_container, bag.containers))),
        "" if search else purse(bag),
        *([item_line(item, order) for item in shown] or [nothing]),
        small(
            dotted(
                tr_count(
                    "{count:,} match for “{search}”",
                    "{count:,} matches for “{search}”",
                    len(items),
                    search=escape(search),
                )
                if search
                else "",
                page.place,
            )
        ),
    ]
    rows: list[Row] = []
    if things_and_coins and bag.within_reach:
        options = [(item.label(item.quantity), item.id) for item in things_and_coins]
        rows.append(Select(tr("Pick an item…"), control_id("item_picked"), options))
    buttons = page.buttons(lambda number: control_id("bag_page", bag.holder_id, order, number, search))
    if bag.items:
        orders = [(label(), value) for value, (label, _) in _ORDERS.items()]
        rows.append(
            Select(
                _ORDERS[order][1](),
                control_id("bag_sort", bag.holder_id, search),
                orders,
            )
        )
        buttons.append(Button(tr("Search…"), control_id("bag_search", bag.holder_id, order)))
    if search:
        buttons.append(Button(tr("Show all"), control_id("bag_page", bag.holder_id, order, 1, "")))
    is_stash = bag.holder_id == STASH
    more = [Button(tr("Add…"), control_id("bag_adding", bag.holder_id))] * bag.within_reach
    more += [Button(tr("Pay…"), control_id("bag_paying", bag.holder_id))] * bool(
        bag.within_reach and bag.purse
    )
    more.append(Button(tr("My bag") if is_stash else tr("The stash"), control_id("bag_open", not is_stash)))
    return Card(lines, "secret" if bag.secret else "plain", [*rows, *in_rows(buttons + more)])


def purse(bag: Bag) -> str:
    coins = [f"{in_digits(each.quantity)} {escape(each.name)}" for each in bag.purse[:_COINS]]
    return tr("**Purse:** {coins}", coins=dotted(*coins)) if coins else ""


def paying_form(report: ItemReport) -> Form:
    coins = [
        (tr("{name} (you have {quantity:,})", name=each.name, quantity=each.quantity), each.id)
        for each in report.bag.purse
    ]
    receivers: list[tuple[str, object]] = [(tr("Nobody: it is spent"), "nobody")]
    receivers += [(markers.name(STASH_NAME), STASH)] * (report.bag.holder_id != STASH)
    receivers += ((each.name, each.id) for each in report.receivers)
    fields: list[Field | Choice] = [
        Field("amount", tr("How much"), limits.NAME_LENGTH, hint="25"),
        Choice("coin", tr("Of"), coins, report.item.id),
        Choice("receiver", tr("To"), receivers, "nobody"),
    ]
    return Form(tr("Pay"), control_id("bag_paid"), fields)


def adding_form(holder_id: int, game: Game) -> Form:
    field = Field(
        "items", tr("One item, or a list"), 2 * limits.PLAN_LENGTH, hint=game.loot_example(), long=True
    )
    return Form(tr("Add to the bag"), control_id("bag_added", holder_id), [field])


def search_form(holder_id: int, order: Order) -> Form:
    field = Field("search", tr("Part of a name or type"), limits.SEARCH_LENGTH, required=False)
    return Form(tr("Search the bag"), control_id("bag_found", holder_id, order), [field])


def changed(change: BagChange) -> Card:
    told = sentence(change.entry, around=change.around)
    if len(change.bags) > 1:
        told = _handed_over(change)
    remarks = [] if change.entry.event.kind != "item_added" else list(_of_what_was_added(change))
    if stack := change.resized_by:
        remarks.append(tr("It joins a stack that takes {units}u each.", units=_units(stack.units)))
    may_regret = change.entry.event.kind in ("item_dropped", "item_edited", "money_paid", "unpacked") or any(
        isinstance(move, ItemMove) and move.restyled_from for move in change.entry.changes
    )
    undo = log.undo_button(change.entry if may_regret else None)
    spaces = [f"{title(bag)}: {space(bag)}" for bag in change.bags]
    lines = (used if bag.overfull else small(used) for bag, used in zip(change.bags, spaces, strict=True))
    tone: Tone = "secret" if change.secret else "plain"
    return with_equipping(Card([f"{told}.", *first_of(remarks, 1500), *lines], tone, [undo]), change)


def _handed_over(change: BagChange) -> str:
    giver, *_, receiver = change.bags
    things = escape(dotted(*map(str, getattr(change.entry.event, "things", ()))))
    name = escape(receiver.holder_name)
    if giver.holder_id == STASH:
        return tr("{name} receives {things} from the stash", name=name, things=things)
    return tr(
        "{name} receives {things} from {giver}", name=name, things=things, giver=escape(giver.holder_name)
    )


def _of_what_was_added(change: BagChange) -> Iterator[str]:
    for move in (each for each in change.entry.changes if isinstance(each, ItemMove)):
        if not (stack := change.bags[0].stack_of(move.things.name)):
            continue
        whole, (units, type_) = (
            bold(stack.label(stack.quantity)),
            move.restyled_from or (move.units, move.type),
        )
        if units != stack.units and move.restyled_from and not stack.is_money:
            yield tr(
                "⚠️ The whole stack, {whole}, now takes {now}u each, not {was}u.",
                whole=whole,
                now=_units(stack.units),
                was=_units(units),
            )
        if type_ and type_ != stack.type and move.restyled_from:
            yield tr(
                "⚠️ The whole stack, {whole}, is now {now}, not {was}.",
                whole=whole,
                now=escape(stack.type),
                was=escape(type_),
            )
        if not stack.stats and _LIKE_AN_EFFECT.search(stack.name):
            yield tr(
                "⚠️ {name} is only a name. To give it an effect such as `heal 3`, pick it and press **Edit…**",
                name=escape(stack.name),
            )
        if stack.effect:
            yield small(
                tr(
                    "{name} is under **Use…**: {write_stats}",
                    name=escape(stack.name),
                    write_stats=escape(write_stats(stack.stats)),
                )
            )


def equip_button(item: Item) -> Button:
    return Button(
        tr("Equip {name}", name=shortened(item.name, 30)), control_id("item_equip", item.id), "primary"
    )


def with_equipping(receipt: Card, change: BagChange) -> Card:
    """A receipt that offers to equip what it tells of."""
    items = change.to_equip[:_EQUIP_BUTTONS]
    remarks = (
        small(
            tr(
                "{name} ({write_stats}) does nothing until it is equipped.",
                name=escape(each.name),
                write_stats=escape(write_stats(each.stats)),
            )
        )
        for each in items
    )
    rows = [*([equip_button(each)] for each in items), *receipt.rows]
    return replace(receipt, lines=[*receipt.lines, *remarks], rows=rows)


def studied(study: Study) -> Card:
    name, item = escape(study.character.name), bold(study.item.name)
    if not study.learned:
        return Card(
            [
                tr("{name} studies {item}, and learns nothing more.", name=name, item=item),
                small(tr("A GM can allow another try.")),
            ]
        )
    history, entry = study.learned
    head = [tr("## {name} has a history", name=escape(study.item.name))]
    foot = [
        small(
            dotted(
                rolls.body(Seen.of(entry))[0],
                throws.faces(entry.throw, MARKDOWN),
                arithmetic.in_short(entry.throw.roll),
            )
        ),
        small(tr("It is in {name}'s `/journal`.", name=name)),
    ]
    return long_text(head, AWAITED() if history.is_awaited else history.text, foot, pictures=history.pictures)


def title(bag: Bag) -> str:
    return (
        tr("The party's stash")
        if bag.holder_id == STASH
        else tr("{holder_name}'s bag", holder_name=escape(bag.holder_name))
    )


def _units(units: float) -> str:
    whole, point, part = f"{units:.2f}".rstrip("0").rstrip(".").partition(".")
    return in_digits(int(whole)) + with_decimals(point + part)


def space(bag: Bag) -> str:
    used = _units(bag.used)
    if bag.capacity is None:
        return tr("1 unit used, no limit") if bag.used == 1 else tr("{used} units used, no limit", used=used)
    return dotted(
        tr("{used} of {capacity} units used", used=used, capacity=_units(bag.capacity)),
        tr("⚠️ **overfull by {units}**", units=_units(bag.used - bag.capacity)) if bag.overfull else "",
    )


def _container(container: Container) -> str:
    name, units = escape(markers.term(container.name)), _units(container.units)
    return (
        tr("{name} {units} (enchanted)", name=name, units=units) if container.enchanted else f"{name} {units}"
    )


def item_line(item: Item, order: Order = "name") -> str:
    return dotted(
        bold(item.label(item.quantity)),
        "" if item.is_money else f"{_units(item.space)}u",
        escape(item.type),
        clipped(escape(write_stats(item.stats)), 80),
        (tr("**equipped**") if item.in_use else ""),
        (f"<t:{item.added_at}:d>" if order == "added" else ""),
    )
