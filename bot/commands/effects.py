"""Deciding what two or more 1s do."""

from bot.actions import effects
from bot.cards import rolls
from bot.commands.inputs import Sentence
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id, Score


@control(about="entry")
async def roll_ones(ctx: Context, entry_id: Id) -> None:
    await price(ctx, entry_id, choice=0)


@control(about="entry")
async def effect(ctx: Context, entry_id: Id) -> None:
    await ctx.reply.ask(rolls.effect_form(await ctx.read(effects.waiting_roll, entry_id)))


@control(about="entry")
async def propose_effect(ctx: Context, entry_id: Id, *, effect: Sentence) -> None:
    await ctx.show.update(await ctx.change(effects.propose, entry_id, effect))


@control(about="entry")
async def price(ctx: Context, entry_id: Id, *, choice: Score) -> None:
    await ctx.show.update(await ctx.change(effects.settle, entry_id, choice))
