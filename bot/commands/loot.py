"""Loot on offer."""

from typing import Annotated

from pydantic import StringConstraints

from bot.actions import bags, loot, shops
from bot.cards import loot as cards
from bot.commands.inputs import LongText
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import gate
from core.limits import Id, Score
from core.phrases import tr
from core.refusal import Refusal

Taking = Annotated[str, StringConstraints(pattern="^[0-9]{1,15} [01]$")]


@control
async def loot_offered(ctx: Context, *, items: LongText = "", wares: LongText = "") -> None:
    if bool(items) == bool(wares):
        raise Refusal(tr("List either loot or a shop's things."))
    if wares:
        await ctx.show.reply(await ctx.change(shops.open_shop, gate.chosen(wares)))
        await tell_what_is_not_sold(ctx, wares)
    else:
        await ctx.show.reply(await ctx.change(loot.offer_list, gate.chosen(items)))


async def tell_what_is_not_sold(ctx: Context, wares: str) -> None:
    if causes := await ctx.read(shops.left_out, wares):
        await ctx.reply.private(cards.not_for_sale(causes))


@control(about="entry")
async def shop_buy(ctx: Context, shop_id: Id, place: Score, *, choice: Score | None = None) -> None:
    shop, purchase = await ctx.change(shops.buy, shop_id, place if choice is None else choice)
    await ctx.show.update(shop)
    await ctx.reply.private(cards.receipt(await ctx.read(bags.afterwards, purchase)))


@control(about="loot")
async def loot_take(ctx: Context, loot_id: Id, taking: Taking) -> None:
    left, taken = await ctx.change(loot.take, loot_id, *map(int, taking.split()))
    await ctx.show.update(left)
    if (change := await ctx.read(bags.afterwards, taken)).to_equip:
        await ctx.reply.private(cards.taken(change))


@control(about="loot")
async def loot_picked(ctx: Context, loot_id: Id, row: str, *, choice: Taking) -> None:
    await loot_take(ctx, loot_id, choice)


@control(about="loot")
async def loot_split(ctx: Context, loot_id: Id) -> None:
    await ctx.show.update(await ctx.change(loot.split, loot_id))


@control(about="loot")
async def loot_stash(ctx: Context, loot_id: Id) -> None:
    await ctx.show.update(await ctx.change(loot.stash, loot_id))
