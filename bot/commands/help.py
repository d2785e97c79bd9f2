"""/help."""

from typing import Annotated

from bot.actions import party
from bot.cards import help as cards
from bot.cards.card import Card
from bot.interaction.context import Context
from bot.interaction.registry import COMMANDS, Option, control, slash


@slash("help", "Where to start, then notation and rules")
async def show(ctx: Context, topic: Annotated[cards.Topic, Option("What to read about")] = "start") -> None:
    await ctx.reply.private(await _card(ctx, topic))


@control
async def help_topic(ctx: Context, *, choice: cards.Topic) -> None:
    await ctx.reply.update(await _card(ctx, choice))


async def _card(ctx: Context, topic: cards.Topic) -> Card:
    return cards.card(await ctx.read(party.current), topic, ctx.services.command_ids, COMMANDS.keys())
