"""Exact odds."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import odds, suggestions
from bot.cards import charts, previews
from bot.commands.inputs import ActingAs, RollText
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Id
from core.records.suggestions import Suggestion


async def _previews(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return previews.suggestions(await ctx.read(suggestions.rolls, typed, ctx.option("who"), for_real=False))


@slash("odds", "A roll's exact chances, in private")
async def ask(
    ctx: Context,
    dice: Annotated[RollText, Option("The roll, as for /roll", _previews)],
    against: Annotated[
        RollText | None, Option("Victory: 7+6, armour 3d, vitality 9. A GM can name an NPC")
    ] = None,
    who: ActingAs = None,
) -> None:
    with ctx.heavy():
        question = await ctx.change(odds.ask, dice, against, who)
        card = await ctx.in_worker(charts.odds_card, question, shared=False)
    await ctx.reply.private(card)


@control
async def share_odds(ctx: Context, question_id: Id) -> None:
    with ctx.heavy():
        question = await ctx.change(odds.share, question_id)
        card = await ctx.in_worker(charts.odds_card, question, shared=True)
    await ctx.reply.public(card)
