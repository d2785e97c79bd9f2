"""One stack in the bag's window, with all that can be done with it."""

from bot.cards.bags import item_line, title
from bot.cards.card import (
    OPTIONS_A_LIST,
    Button,
    Card,
    Field,
    Form,
    Row,
    Select,
    control_id,
    field_marks,
    selects,
)
from bot.cards.markup import small
from core import limits
from core.bag import STASH, Item
from core.games import Game
from core.phrases import in_digits, tr
from core.reading.quantities import same_thing
from core.records.bags import ItemReport
from core.records.prep import Recipe
from core.sheet_text.item_stats import write_stats

_COUNTS = (*range(1, 11), 15, 20, 25, 30, 40, 50, 75, 100, 200, 500, 1000)
_RECEIVERS_LISTED = 50


def card(report: ItemReport, count: int) -> Card:
    item, in_the_stash = report.item, report.item.holder_id == STASH
    count = min(count, item.quantity)
    give, take, stash, drop = _labels(count if item.quantity > 1 else 0)
    rows: list[Row] = []
    if item.quantity > 1:
        counts = [(in_digits(each), each) for each in _COUNTS if each < item.quantity]
        counts.append((tr("All {quantity:,}", quantity=item.quantity), item.quantity))
        rows.append(Select(tr("How many: {count:,}", count=count), control_id("item_count", item.id), counts))
    receivers = [(each.name, each.id) for each in report.receivers[:_RECEIVERS_LISTED]]
    rows += selects(give, lambda page: control_id("item_give", item.id, count, page), receivers)
    if report.recipes:
        ways = [(_combination(recipe, item), recipe.id) for recipe in report.recipes[:OPTIONS_A_LIST]]
        rows.append(Select(tr("Combine with…"), control_id("item_combine", item.id), ways))
    using = []
    if item.is_equipment:
        label = tr("Put away") if item.in_use else tr("Equip")
        using.append(Button(label, control_id("item_use", item.id, not item.in_use), "primary"))
    if item.effect:
        using.append(Button(tr("Use…"), control_id("use_pick", item.holder_id, 0, f"i{item.id}"), "primary"))
    moving = [
        *([] if in_the_stash else using),
        Button(take, control_id("item_take", item.id, count), "primary")
        if in_the_stash
        else Button(stash, control_id("item_stash", item.id, count)),
        *[Button(tr("Split evenly"), control_id("item_split", item.id))] * item.is_money,
        Button(drop, control_id("item_drop", item.id, count), "danger"),
    ]
    others = [
        Button(tr("Edit…"), control_id("item_edit", item.id)),
        *[Button(tr("Study"), control_id("item_study", item.id))] * (not in_the_stash),
        Button(tr("Back"), control_id("bag_page", item.holder_id, "name", 1, "")),
    ]
    lines = [item_line(item), small(title(report.bag))]
    return Card(lines, "secret" if report.bag.secret else "plain", [*rows, moving, others])


def _labels(count: int) -> tuple[str, str, str, str]:
    """For giving, taking, stashing and dropping so many of a stack. With 0, they name no number."""
    if not count:
        return tr("Give to…"), tr("Take"), tr("Stash"), tr("Drop")
    return (
        tr("Give {count:,} to…", count=count),
        tr("Take {count:,}", count=count),
        tr("Stash {count:,}", count=count),
        tr("Drop {count:,}", count=count),
    )


def _combination(recipe: Recipe, item: Item) -> str:
    others = [str(each) for each in recipe.ingredients if not same_thing(each.name, item.name)]
    return " → ".join([" + ".join(others) or tr("More of it"), recipe.title])


def form(item: Item, game: Game) -> Form:
    fields = [
        Field("name", tr("Name"), limits.TITLE_LENGTH, item.name),
        Field("units", tr("The space that each takes"), 12, f"{item.units:f}".rstrip("0").rstrip(".")),
        Field(
            "type_", tr("Type"), limits.NAME_LENGTH, item.type, tr("weapon, food or money"), required=False
        ),
        Field(
            "does",
            tr("What it does, equipped or used"),
            limits.NOTE_LENGTH,
            write_stats(item.stats),
            game.item_example,
            required=False,
            long=True,
        ),
    ]
    shown = field_marks(item.name, item.units, item.type, write_stats(item.stats))
    hits = [item.stats.shield.hits] if item.stats.shield else []
    return Form(tr("Edit {name}", name=item.name), control_id("item_edited", item.id, shown, *hits), fields)
