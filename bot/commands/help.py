"""/help."""

from typing import Annotated

from bot.actions import party
from bot.cards import help as cards
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash


@slash("help", "Your first roll, then notation and rules")
async def show(ctx: Context, topic: Annotated[cards.Topic, Option("What to read about")] = "start") -> None:
    await ctx.reply.private(cards.card(await ctx.read(party.current), topic))


@control
async def help_topic(ctx: Context, *, choice: cards.Topic) -> None:
    await ctx.reply.update(cards.card(await ctx.read(party.current), choice))
