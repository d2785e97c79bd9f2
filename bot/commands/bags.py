"""Bags and their containers."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import bags, containers
from bot.cards import bags as cards
from bot.commands.inputs import ActingAs, ItemList, Name, Reference, Search
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.bag import ContainerKind, Order, Quantity, Units
from core.limits import Count, Id
from core.records.bags import BagChange, Handling
from core.records.suggestions import Suggestion


async def any_bag(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_holders, typed, to_change=False)


async def _own_bag(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_holders, typed, to_change=True)


async def _carried(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_items, typed, ctx.option("who"))


async def _to_give(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_items, typed, ctx.option("from"))


async def _stashed(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_items, typed, "stash")


async def _worn(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(containers.suggest, typed, ctx.option("who"))


Carried = Annotated[Reference, Option("An item in the bag", _carried)]
HowMany = Annotated[Quantity | None, Option("1 if left out")]
OtherBag = Annotated[
    Reference | None, Option("The stash, or another character of yours; for a GM, any", _own_bag)
]


@slash("bag show", "List a bag")
async def show(
    ctx: Context,
    search: Annotated[Search, Option("Part of a name or type")] = "",
    sort: Annotated[Order, Option("By name if left out")] = "name",
    who: Annotated[Reference | None, Option("A character, or the stash", any_bag)] = None,
) -> None:
    await ctx.reply.private(cards.card(await ctx.read(bags.show, who), sort, 1, search))


@control
async def bag_page(ctx: Context, holder_id: Id, order: Order, page: Count, search: Search) -> None:
    await ctx.reply.update(cards.card(await ctx.read(bags.show_again, holder_id), order, page, search))


@control
async def bag_sort(ctx: Context, holder_id: Id, search: Search, *, choice: Order) -> None:
    await bag_page(ctx, holder_id, choice, 1, search)


@control
async def bag_search(ctx: Context, holder_id: Id, order: Order) -> None:
    await ctx.reply.ask(cards.search_form(holder_id, order))


@control
async def bag_found(ctx: Context, holder_id: Id, order: Order, *, search: Search = "") -> None:
    await bag_page(ctx, holder_id, order, 1, search)


@slash("bag add", "Put something in your bag")
async def add(
    ctx: Context,
    item: Annotated[ItemList, Option("A rope, 3 torches, or a pasted list", _carried)],
    quantity: HowMany = None,
    units: Annotated[Units | None, Option("The space that each takes; 1 if left out")] = None,
    type_: Annotated[Name | None, Option("Such as weapon, food or treasure")] = None,
    who: OtherBag = None,
) -> None:
    await tell(ctx, await ctx.change(bags.add, item, quantity, units, type_, who))


@slash("bag drop", "Take something out of your bag for good")
async def drop(ctx: Context, item: Carried, quantity: HowMany = None, who: OtherBag = None) -> None:
    await tell(ctx, await ctx.change(bags.drop, item, quantity, who))


@slash("bag give", "Hand something to a character, or put it in the stash")
async def give(
    ctx: Context,
    item: Annotated[Reference, Option("An item in the bag", _to_give)],
    who: Annotated[Reference, Option("A character, an @mention, or the stash", any_bag)],
    quantity: HowMany = None,
    from_: OtherBag = None,
) -> None:
    await tell(ctx, await ctx.change(bags.give, item, quantity, who, from_))


@slash("bag take", "Take something from the party's stash")
async def take(
    ctx: Context,
    item: Annotated[Reference, Option("An item in the stash", _stashed)],
    quantity: HowMany = None,
) -> None:
    await tell(ctx, await ctx.change(bags.give, item, quantity, None, "stash"))


@slash("bag container", "Put on, upgrade or take off a pack, a pouch or pockets")
async def container(
    ctx: Context,
    action: Annotated[containers.Action, Option("What to do")],
    kind: Annotated[ContainerKind, Option("One pack, four pouches and one set of each pockets can be worn")],
    name: Annotated[Name | None, Option("Tells it from others of its kind", _worn)] = None,
    units: Annotated[Units | None, Option("How much it holds; a starter's amount if left out")] = None,
    enchanted: Annotated[bool | None, Option("Whether it is enchanted")] = None,
    who: ActingAs = None,
) -> None:
    await tell(ctx, await ctx.change(containers.change, action, kind, name, units, enchanted, who))


async def tell(ctx: Context, handling: Handling) -> None:
    await announce(ctx, await ctx.read(bags.afterwards, handling))


async def announce(ctx: Context, change: BagChange) -> None:
    await ctx.show.entry(change.entry, cards.changed(change), secret=change.secret)
