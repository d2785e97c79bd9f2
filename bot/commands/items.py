"""The bag's window. It redraws itself, and the table is told as a command would tell it."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator

from bot.actions import bags, items, panel
from bot.cards import bags as bag_cards
from bot.cards import items as cards
from bot.cards.card import control_id, if_changed
from bot.cards.panel import home
from bot.commands.bags import announce, tell
from bot.commands.inputs import ItemList, LongText, OptionalName, Title, TypedQuantity, game
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.bag import STASH, Quantity, Units
from core.limits import Id, Score
from core.records.bags import BagChange, Handling
from core.text import fold

TypedUnits = Annotated[
    Units, BeforeValidator(lambda typed: re.sub(r",(?=\d\d?$)", ".", fold(typed).rstrip("u ")))
]


# A number, and perhaps the name of a coin after it.
Payment = Annotated[
    tuple[TypedQuantity, str],
    BeforeValidator(lambda typed: (*re.split(r"(?<=\d) *(?=[^\W\d])", typed.strip(), maxsplit=1), "")[:2]),
]


async def _done(ctx: Context, handling: Handling) -> None:
    await announce(ctx, await _redraw(ctx, handling))


async def _redraw(ctx: Context, handling: Handling) -> BagChange:
    change = await ctx.read(bags.afterwards, handling)
    await ctx.reply.update(bag_cards.card(change.bags[0], "name", 1, ""))
    return change


@control
async def bag_open(ctx: Context, stash: bool) -> None:
    await ctx.reply.update(
        bag_cards.card(await ctx.read(bags.show, "stash" if stash else None), "name", 1, "")
    )


@control
async def bag_adding(ctx: Context, holder_id: Id) -> None:
    await ctx.reply.ask(bag_cards.adding_form(holder_id, await game(ctx)))


@control
async def bag_added(ctx: Context, holder_id: Id, *, items: ItemList) -> None:
    await _done(ctx, await ctx.change(bags.add_in_window, holder_id, items))


@control
async def bag_paying(ctx: Context, holder_id: Id) -> None:
    await ctx.reply.ask(bag_cards.paying_form(await ctx.read(items.purse_of, holder_id)))


@control
async def bag_paid(ctx: Context, *, amount: Payment, coin: Id, receiver: Literal["nobody"] | Id) -> None:
    quantity, named = amount
    coin = await ctx.read(items.coin_called, coin, named) if named else coin
    await _done(ctx, await ctx.change(items.pay, coin, quantity, None if receiver == "nobody" else receiver))


@control
async def item_picked(ctx: Context, *, choice: Id) -> None:
    await item_count(ctx, choice, choice=1)


@control
async def item_count(ctx: Context, item_id: Id, *, choice: Quantity) -> None:
    await ctx.reply.update(cards.card(await ctx.read(items.report, item_id), choice))


@control
async def item_give(ctx: Context, item_id: Id, count: Quantity, row: str, *, choice: Id) -> None:
    await _done(ctx, await ctx.change(items.give, item_id, count, choice))


@control
async def item_stash(ctx: Context, item_id: Id, count: Quantity) -> None:
    await _done(ctx, await ctx.change(items.give, item_id, count, STASH))


@control
async def item_take(ctx: Context, item_id: Id, count: Quantity) -> None:
    await _done(ctx, await ctx.change(items.give, item_id, count, None))


@control
async def item_drop(ctx: Context, item_id: Id, count: Quantity) -> None:
    await _done(ctx, await ctx.change(items.drop, item_id, count))


@control
async def item_split(ctx: Context, item_id: Id) -> None:
    await _done(ctx, await ctx.change(items.split, item_id))


@control
async def item_use(ctx: Context, item_id: Id, in_use: bool) -> None:
    await _done(ctx, await ctx.change(items.use, item_id, in_use))


@control
async def item_equip(ctx: Context, item_id: Id) -> None:
    """Equip an item from a receipt or a panel, and take the button off it."""
    handling = await ctx.change(items.use, item_id, True)
    if home.BACK_TO_PANEL.id in ctx.pressed_controls:
        await ctx.reply.update(home.card(await ctx.read(panel.home)))
    else:
        await ctx.reply.remove_button(control_id("item_equip", item_id))
    await tell(ctx, handling)


@control
async def item_combine(ctx: Context, item_id: Id, *, choice: Id) -> None:
    change = await _redraw(ctx, await ctx.change(items.combine, item_id, choice))
    await ctx.reply.private(bag_cards.changed(change))


@control
async def item_study(ctx: Context, item_id: Id) -> None:
    await ctx.reply.private(bag_cards.studied(await ctx.change(items.study, item_id)))


@control
async def item_edit(ctx: Context, item_id: Id) -> None:
    await ctx.reply.ask(cards.form((await ctx.read(items.report, item_id)).item, await game(ctx)))


@control
async def item_edited(
    ctx: Context,
    item_id: Id,
    shown: str = "",
    hits: Score | None = None,
    *,
    name: Title,
    units: TypedUnits,
    type_: OptionalName = "",
    does: LongText = "",
) -> None:
    changes = items.Edit(
        if_changed(name, shown, 0),
        if_changed(units, shown, 1),
        if_changed(type_, shown, 2),
        if_changed(does, shown, 3),
        hits,
    )
    change = await ctx.change(items.edit, item_id, changes)
    await item_count(ctx, item_id, choice=1)
    await tell(ctx, change)
