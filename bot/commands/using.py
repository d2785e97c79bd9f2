"""Using an ability or an item."""

from typing import Annotated

from pydantic import StringConstraints

from bot.actions import using
from bot.cards import notices
from bot.cards import using as cards
from bot.commands.inputs import Search
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id

Key = Annotated[str, StringConstraints(pattern="^[ai]?[0-9]{1,16}$")]
TargetKey = Annotated[str, StringConstraints(pattern="^[0-9]{1,16}(-[0-9]{1,16})?$")]


@control
async def use_list(ctx: Context, character_id: Id, aim: Search = "") -> None:
    await ctx.reply.update(cards.listing(await ctx.read(using.repertoire, character_id, aim), aim))


@control
async def use_pick(
    ctx: Context, character_id: Id, after: Id, key: Key, aim: Search = "", *, choice: Key | None = None
) -> None:
    targeting = await ctx.read(using.targeting, character_id, choice or key, aim)
    if targeting.usable.is_aimed:
        await ctx.reply.update(cards.targets(targeting))
    else:
        await use_on(ctx, character_id, after, choice or key, "0", aim)


@control
async def use_on(
    ctx: Context,
    character_id: Id,
    after: Id,
    key: Key,
    target: TargetKey,
    typed: Search,
    *,
    choice: TargetKey | None = None,
) -> None:
    report = await ctx.change(using.use, character_id, key, after, typed, choice or target)
    await ctx.reply.update(notices.done())
    await ctx.show.reply(report)


@control(about="entry")
async def deed_decide(ctx: Context, entry_id: Id, is_allowed: bool) -> None:
    await ctx.show.update(await ctx.change(using.decide, entry_id, is_allowed))
