"""Loot on offer."""

from typing import Annotated

from pydantic import StringConstraints

from bot.actions import loot
from bot.commands.inputs import ItemList
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id

Taking = Annotated[str, StringConstraints(pattern="^[0-9]{1,15} [01]$")]


@control
async def loot_offered(ctx: Context, *, items: ItemList) -> None:
    await ctx.show.reply(await ctx.change(loot.offer_list, items))


@control(about="loot")
async def loot_take(ctx: Context, loot_id: Id, taking: Taking) -> None:
    await ctx.show.update(await ctx.change(loot.take, loot_id, *map(int, taking.split())))


@control(about="loot")
async def loot_picked(ctx: Context, loot_id: Id, row: str, *, choice: Taking) -> None:
    await loot_take(ctx, loot_id, choice)


@control(about="loot")
async def loot_split(ctx: Context, loot_id: Id) -> None:
    await ctx.show.update(await ctx.change(loot.split, loot_id))


@control(about="loot")
async def loot_stash(ctx: Context, loot_id: Id) -> None:
    await ctx.show.update(await ctx.change(loot.stash, loot_id))
