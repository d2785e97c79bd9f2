"""One stack, picked in the bag's window. What a command can do too is done by that command's action."""

from dataclasses import dataclass, replace

from bot.actions import bags, counting, loot, lore, recipes, who
from bot.actions.moves import stacks
from bot.actions.turn import Turn
from core import abilities, limits, tracks
from core.bag import STASH, Description, Item, Things
from core.phrases import tr
from core.records import events
from core.records.bags import Handling, ItemReport, Study
from core.records.moves import ItemEdit
from core.records.party import Character
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text.item_stats import read_stats, write_stats


@dataclass(frozen=True, slots=True)
class Edit:
    """What somebody changed in an item's form. None is a field that they left as it was."""

    name: str | None
    units: float | None
    type: str | None
    does: str | None
    # A shield may have been hit since the form showed this.
    hits_shown: int | None


def _picked(turn: Turn, item_id: int) -> tuple[Item, bags.Holder, str]:
    """The stack, its holder, and how a command would name that holder."""
    item = turn.store.items.get(item_id)
    if not item or not (item.holder_id == STASH or turn.store.characters.get(item.holder_id)):
        raise Refusal(tr("That item is no longer in that bag."), "/bag show")
    if item.holder_id == STASH:
        return item, None, "stash"
    holder = who.controlled_by_id(turn, item.holder_id)
    return item, holder, f"id:{holder.id}"


def _carried(turn: Turn, item_id: int) -> tuple[Item, Character]:
    item, holder, _ = _picked(turn, item_id)
    if not holder:
        raise Refusal(tr("Somebody has to take that from the stash first."))
    return item, holder


def report(turn: Turn, item_id: int) -> ItemReport:
    item, holder, _ = _picked(turn, item_id)
    others = tuple(
        each
        for each in who.known(turn)
        if each.id != item.holder_id and (each.has_sheet or not turn.party.has_gm(each.owner_id))
    )
    known = recipes.taking(turn, holder, item) if holder else []
    return ItemReport(bags.bag_of(turn, holder), item, others, tuple(known))


def give(turn: Turn, item_id: int, count: int, receiver_id: int | None) -> Handling:
    """Give from a stack. With no receiver, it goes to the presser's own character."""
    item, _, whose = _picked(turn, item_id)
    to = None if receiver_id is None else "stash" if receiver_id == STASH else f"id:{receiver_id}"
    return bags.give(turn, item.name, count, to, whose)


def drop(turn: Turn, item_id: int, count: int) -> Handling:
    item, _, whose = _picked(turn, item_id)
    return bags.drop(turn, item.name, count, whose)


def pay(turn: Turn, item_id: int, amount: int, receiver_id: int | None) -> Handling:
    """Pay from a purse. With no receiver, the money leaves play."""
    item, holder, _ = _picked(turn, item_id)
    if amount > item.quantity:
        raise Refusal(
            tr(
                "That is {number:,} {name} more than the purse holds. Nothing was paid.",
                number=amount - item.quantity,
                name=item.name,
            )
        )
    if receiver_id is not None:
        return give(turn, item_id, amount, receiver_id)
    move = stacks.leaving(turn.store, item, amount, None)
    return Handling(
        bags.log_item(turn, events.Handled("money_paid", (move.things,)), holder, move), (holder,)
    )


def purse_of(turn: Turn, holder_id: int) -> ItemReport:
    """A purse's first coin, with those who could be paid."""
    if not (purse := bags.show_again(turn, holder_id).purse):
        raise Refusal(tr("There is no money in that bag."))
    return report(turn, purse[0].id)


def split(turn: Turn, item_id: int) -> Handling:
    item, holder, _ = _picked(turn, item_id)
    return Handling(loot.share_out(turn, [item], holder), (holder,))


def study(turn: Turn, item_id: int) -> Study:
    item, holder = _carried(turn, item_id)
    return lore.study(turn, item.name, f"id:{holder.id}")


def combine(turn: Turn, item_id: int, recipe_id: int) -> Handling:
    item, holder = _carried(turn, item_id)
    recipe = next((each for each in recipes.taking(turn, holder, item) if each.id == recipe_id), None)
    return recipes.make(turn, holder, recipe, bags.bag_of(turn, holder))


def edit(turn: Turn, item_id: int, changes: Edit) -> Handling:
    item, holder, _ = _picked(turn, item_id)
    name = changes.name or item.name
    if turn.store.items.stack(item.holder_id, name) not in (None, item):
        raise Refusal(tr("That bag has “{name}” already. Give this one another name.", name=name))
    stats = item.stats
    if changes.does is not None or name != item.name:
        does = write_stats(item.stats) if changes.does is None else changes.does
        stats = turn.read(read_stats, name, does, holder.sheet if holder else Sheet())
        stats = tracks.rewritten(item.stats, stats)
        abilities.check_effect(replace(item, stats=stats).effect, turn.party.game)
        if stats.shield and item.stats.shield and stats.shield.hits == changes.hits_shown:
            stats = tracks.with_spent(stats, "shield", tracks.spent(item.stats, "shield"))
    units = item.units if changes.units is None else changes.units
    type_ = item.type if changes.type is None else changes.type
    now = Description(name, units, type_, stats, item.in_use and replace(item, stats=stats).is_equipment)
    if now == item.description:
        raise Refusal(tr("That changes nothing."))
    event = events.ItemEdited("item_edited", item.description, now)
    displaced = _displaced(turn, replace(item, stats=stats)) if now.in_use else []
    entry = bags.log_item(turn, event, holder, *displaced, *counting.item_moves(item, now))
    return Handling(entry, (holder,))


def use(turn: Turn, item_id: int, in_use: bool) -> Handling:
    item, holder = _carried(turn, item_id)
    if not item.is_equipment:
        raise Refusal(tr("{name} does nothing to a roll. Edit… says what it does.", name=item.name))
    if item.in_use == in_use:
        raise Refusal(
            tr("{name} is equipped already.", name=item.name)
            if in_use
            else tr("{name} is put away already.", name=item.name)
        )
    displaced = _displaced(turn, item) if in_use else []
    in_all = len(turn.store.items.in_use_by(holder.id)) - len(displaced) + 1
    limits.at_most(in_all * in_use, limits.ITEMS_IN_USE, "The limit is {most:,} equipped items a character.")
    event = events.Handled("item_used" if in_use else "item_stowed", (Things(item.name),))
    entry = bags.log_item(turn, event, holder, *displaced, _switched(item, in_use))
    return Handling(entry, (holder,))


def unworn_armour(turn: Turn, character: Character) -> Item | None:
    """The best armour that somebody carries, if they wear none."""
    if character.equipped.armour or not turn.party.game.has_contests:
        return None
    carried = turn.store.items.with_stats(character.id, "armour")
    return max(carried, key=lambda each: each.stats.armour.dice if each.stats.armour else 0, default=None)


def _displaced(turn: Turn, item: Item) -> list[ItemEdit]:
    others = (each for each in turn.store.items.in_use_by(item.holder_id) if each.id != item.id)
    return [_switched(other, False) for other in others if other.takes_the_place_of(item.stats)]


def _switched(item: Item, in_use: bool) -> ItemEdit:
    return ItemEdit(item.holder_id, item.description, replace(item.description, in_use=in_use))


def coin_called(turn: Turn, chosen_id: int, typed: str) -> int:
    """The id of the money with a typed name, in the purse that holds the coin chosen from the list."""
    bag = report(turn, chosen_id).bag
    if not (coin := bag.stack_of(typed)) or not coin.is_money:
        held = ", ".join(each.name for each in bag.purse)
        raise Refusal(tr("The purse holds no “{typed}”. It holds: {coins}.", typed=typed, coins=held))
    return coin.id
