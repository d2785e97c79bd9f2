"""Dire Peril and the intervention point."""

from typing import Annotated, Literal

from bot.actions import peril
from bot.cards import peril as cards
from bot.commands.inputs import Paragraph, Reference, Remark, players_characters
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Id


@slash("gm peril", "Declare that characters can die, or end it")
async def set_peril(
    ctx: Context,
    state: Annotated[Literal["on", "once", "off"], Option("Once is for your next roll, contest or check")],
    reason: Annotated[Remark, Option("What threatens them")] = "",
    who: Annotated[
        Reference | None, Option("With once: the character whose next roll it is", players_characters)
    ] = None,
) -> None:
    await ctx.reply.public(cards.announcement(*await ctx.change(peril.set_peril, state, reason, who)))


@slash("gm intervention", "Grant the party's intervention point, or remove it")
async def intervention(
    ctx: Context, action: Annotated[Literal["grant", "remove"], Option("A party holds at most one")]
) -> None:
    await ctx.reply.public(cards.point(await ctx.change(peril.set_intervention, action == "grant")))


@slash("intervene", "Ask to spend the party's intervention point")
async def intervene(ctx: Context, plan: Annotated[Paragraph, Option("How the deaths are avoided")]) -> None:
    await ctx.show.reply(await ctx.change(peril.propose, plan))


@control(about="plan")
async def decide_plan(ctx: Context, plan_id: Id, approved: bool) -> None:
    await ctx.show.update(await ctx.change(peril.decide, plan_id, approved))


@control(about="plan")
async def vote(ctx: Context, plan_id: Id, agrees: bool) -> None:
    await ctx.show.update(await ctx.change(peril.vote, plan_id, agrees))
