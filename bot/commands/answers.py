"""Answering a question that a command asked."""

from collections.abc import Awaitable, Callable

from bot.cards import notices
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Score
from core.phrases import tr
from core.reading.names import Question


@control
async def answer(ctx: Context, token: str, number: Score) -> None:
    await ctx.services.asking.take(ctx.caller.person.id, token)(ctx, number)


@control
async def cancel(ctx: Context) -> None:
    await ctx.reply.update(notices.said(tr("Cancelled. Nothing was changed.")))


async def asking(
    ctx: Context,
    attempt: Callable[[Context, str | None], Awaitable[None]],
    typed: str = "",
    given: str | None = None,
) -> None:
    """Try some work. If it asks a question that no option can answer, ask, and try it with the answer."""
    try:
        await attempt(ctx, given)
    except Question as question:
        asked = question

        async def resume(answering: Context, number: int) -> None:
            await asking(answering, attempt, typed, asked.value_of(number))

        token = ctx.services.asking.keep(ctx.caller.person.id, resume)
        await ctx.reply.private(notices.with_typed(notices.question(question, token), typed))
