"""The finishing blow."""

from bot.actions import blows, peril
from bot.actions.fights import board
from bot.cards import blows as cards
from bot.commands import choosing
from bot.commands.inputs import Name, Paragraph, RollText
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id
from core.records.choices import Choice


@control(about="fight")
async def blow_offer(ctx: Context, fight_id: Id, row: str, *, choice: Id) -> None:
    state = await ctx.read(board.for_gm, fight_id)
    await ctx.reply.private(cards.offer(state, blows.at_mercy(state, choice)))


@control(about="fight")
async def blow_raise(ctx: Context, fight_id: Id, victim_id: Id) -> None:
    state = await ctx.read(board.for_gm, fight_id)
    await ctx.reply.ask(cards.form(state, blows.at_mercy(state, victim_id)))


@control(about="fight")
async def blow_bring(ctx: Context, fight_id: Id, victim_id: Id, *, foe: Name, dice: RollText) -> None:
    await ctx.show.reply(
        await ctx.change(lambda turn: blows.bring(turn, board.for_gm(turn, fight_id), victim_id, foe, dice))
    )


@control(about="blow")
async def blow_step(ctx: Context, blow_id: Id) -> None:
    await choosing.show(ctx, Choice("b", blow_id, 0))


@control(about="blow")
async def blow_fall(ctx: Context, blow_id: Id) -> None:
    await ctx.show.update(await ctx.change(blows.let_fall, blow_id))


@control(about="blow")
async def blow_intervene(ctx: Context, blow_id: Id) -> None:
    await ctx.read(peril.require_point)
    await ctx.reply.ask(cards.plan_form())


@control
async def blow_plan(ctx: Context, *, plan: Paragraph) -> None:
    await ctx.show.reply(await ctx.change(peril.propose, plan))
