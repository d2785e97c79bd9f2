"""Deciding what two or more 1s do."""

from bot.actions import effects
from bot.cards import contests, rolls
from bot.cards.card import Card
from bot.commands.inputs import Sentence
from bot.commands.showing import refresh_call
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id, Score
from core.reports import RollReport


@control
async def roll_ones(ctx: Context, entry_id: Id) -> None:
    await price(ctx, entry_id, choice=0)


@control
async def effect(ctx: Context, entry_id: Id) -> None:
    await ctx.reply.ask(rolls.effect_form(await ctx.read(effects.waiting_roll, entry_id)))


@control
async def propose_effect(ctx: Context, entry_id: Id, *, effect: Sentence) -> None:
    await ctx.reply.update(_card(await ctx.change(effects.propose, entry_id, effect)))


@control
async def price(ctx: Context, entry_id: Id, *, choice: Score) -> None:
    shown, call = await ctx.change(effects.settle, entry_id, choice)
    await refresh_call(ctx, call)
    await ctx.reply.update(_card(shown))


def _card(shown: effects.Shown) -> Card:
    return rolls.card(shown) if isinstance(shown, RollReport) else contests.card(shown)
