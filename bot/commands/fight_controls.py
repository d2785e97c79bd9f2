"""The GM's private controls of a fight."""

from bot.actions.fights import board, roster
from bot.cards import notices
from bot.cards.fights import panels
from bot.commands.inputs import Paragraph, TypedScore
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id, Signed
from core.records.subjects import Subject


@control(about="fight")
async def fight_gm(ctx: Context, fight_id: Id) -> None:
    await ctx.reply.private(panels.controls(await ctx.read(board.for_gm, fight_id)))


@control
async def fight_back(ctx: Context, fight_id: Id) -> None:
    await ctx.reply.update(panels.controls(await ctx.read(board.for_gm, fight_id)))


@control
async def fight_pick(ctx: Context, fight_id: Id, row: str = "", *, choice: Id) -> None:
    await ctx.reply.update(panels.fighter(*await ctx.read(roster.one, fight_id, choice)))


@control
async def fight_add(ctx: Context, fight_id: Id) -> None:
    await ctx.read(board.for_gm, fight_id)
    await ctx.reply.ask(panels.foes_form(fight_id))


@control
async def fight_added(ctx: Context, fight_id: Id, *, foes: Paragraph) -> None:
    await ctx.reply.update(panels.controls(await ctx.change(roster.add_foes, fight_id, foes)))
    ctx.show.publish(Subject("fight", fight_id))


@control
async def fight_move(ctx: Context, fight_id: Id, character_id: Id, by: Signed) -> None:
    await ctx.change(roster.move, fight_id, character_id, by)
    ctx.show.publish(Subject("fight", fight_id))
    await fight_pick(ctx, fight_id, choice=character_id)


@control
async def fight_remove(ctx: Context, fight_id: Id, character_id: Id) -> None:
    await ctx.reply.update(panels.controls(await ctx.change(roster.remove, fight_id, character_id)))
    ctx.show.publish(Subject("fight", fight_id))


@control
async def fight_wounds(ctx: Context, fight_id: Id, character_id: Id, hurting: bool) -> None:
    _, standing = await ctx.read(roster.one, fight_id, character_id)
    await ctx.reply.ask(panels.wounds_form(fight_id, standing, hurting))


@control
async def fight_hurt(
    ctx: Context, fight_id: Id, character_id: Id, hurting: bool, *, wounds: TypedScore
) -> None:
    await ctx.change(roster.hurt, fight_id, character_id, wounds if hurting else -wounds)
    ctx.show.publish(Subject("fight", fight_id))
    await fight_pick(ctx, fight_id, choice=character_id)


@control
async def fight_end(ctx: Context, fight_id: Id) -> None:
    report = await ctx.change(roster.end, fight_id)
    await ctx.reply.update(notices.said("The fight is over."))
    await ctx.show.move_down(report)
