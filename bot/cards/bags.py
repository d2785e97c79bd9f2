"""Bags, one line an item."""

from bot.cards import arithmetic, log, rolls, throws
from bot.cards.card import Button, Card, Field, Form, Select, control_id
from bot.cards.markup import MARKDOWN, bold, dotted, escape, small
from bot.cards.sentences import sentence
from bot.cards.sizes import long_text, page_of
from core import limits
from core.bag import STASH, Bag, Container, Item, Order
from core.records.bags import BagChange, Study
from core.text import counted

_ORDERS: dict[Order, str] = {"name": "name", "added": "date added", "type": "type"}


def card(bag: Bag, order: Order, page_number: int, search: str) -> Card:
    items = bag.listed(search, order)
    page = page_of([_item(item, order) for item in items], page_number, 20)
    nothing = f"Nothing matches “{escape(search)}”." if search else "Empty. `/bag add` puts something in."
    lines = [
        f"## {_title(bag)}",
        _space(bag),
        small(dotted(*map(_container, bag.containers))),
        *(page.lines or [nothing]),
        small(
            dotted(
                f"{counted(len(items), 'match', 'matches')} for “{escape(search)}”" if search else "",
                page.place,
            )
        ),
    ]
    orders = [(f"Sort by {label}", value) for value, label in _ORDERS.items()]
    sorter = Select(f"Sorted by {_ORDERS[order]}", control_id("bag_sort", bag.holder_id, search), orders)
    buttons = page.buttons(lambda number: control_id("bag_page", bag.holder_id, order, number, search))
    buttons.append(Button("Search…", control_id("bag_search", bag.holder_id, order)))
    if search:
        buttons.append(Button("Show all", control_id("bag_page", bag.holder_id, order, 1, "")))
    return Card(lines, "secret" if bag.secret else "plain", [sorter, buttons] if bag.items else [])


def search_form(holder_id: int, order: Order) -> Form:
    field = Field("search", "Part of a name or type", limits.SEARCH_LENGTH, required=False)
    return Form("Search the bag", control_id("bag_found", holder_id, order), [field])


def changed(change: BagChange) -> Card:
    told = sentence(change.entry)
    if len(change.bags) > 1:
        giver = change.bags[0]
        told += f" from {'the stash' if giver.holder_id == STASH else escape(giver.holder_name)}"
    if stack := change.resized_by:
        told += f", and it joins a stack that takes {_units(stack.units)}u each"
    undo = log.undo_button(change.entry if change.entry.event.kind == "item_dropped" else None)
    spaces = [f"{_title(bag)}: {_space(bag)}" for bag in change.bags]
    lines = (space if bag.overfull else small(space) for bag, space in zip(change.bags, spaces, strict=True))
    return Card([f"{told}.", *lines], "secret" if change.secret else "plain", [undo])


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
                rolls.body(entry)[0],
                throws.faces(entry.throw, MARKDOWN),
                arithmetic.in_short(entry.throw.roll),
            )
        ),
        small(f"It is in {name}'s `/journal`."),
    ]
    return long_text(head, history.text, foot)


def _title(bag: Bag) -> str:
    return "The party's stash" if bag.holder_id == STASH else f"{escape(bag.holder_name)}'s bag"


def _units(units: float) -> str:
    return f"{units:,.2f}".rstrip("0").rstrip(".")


def _space(bag: Bag) -> str:
    if bag.capacity is None:
        return f"{_units(bag.used)} {'unit' if bag.used == 1 else 'units'} used, no limit"
    over = f" · ⚠️ **overfull by {_units(bag.used - bag.capacity)}**" if bag.overfull else ""
    return f"{_units(bag.used)} of {_units(bag.capacity)} units used{over}"


def _container(container: Container) -> str:
    return f"{escape(container.name)} {_units(container.units)}{' (enchanted)' * container.enchanted}"


def _item(item: Item, order: Order) -> str:
    added = f"<t:{item.added_at}:d>" if order == "added" else ""
    return dotted(
        bold(item.label(item.quantity)), f"{_units(item.units * item.quantity)}u", escape(item.type), added
    )
