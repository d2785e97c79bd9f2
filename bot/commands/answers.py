"""Answering a question that a command asked."""

from bot.cards import notices
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Score


@control
async def answer(ctx: Context, token: str, number: Score) -> None:
    await ctx.services.asking.take(ctx.caller.person.id, token)(ctx, number)


@control
async def cancel(ctx: Context) -> None:
    await ctx.reply.update(notices.said("Cancelled. Nothing was changed."))
