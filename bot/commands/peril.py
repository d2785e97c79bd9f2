"""Dire Peril and the intervention point."""

from typing import Annotated, Literal

from bot.actions import peril, plans
from bot.cards import notices
from bot.cards import peril as cards
from bot.commands.inputs import Paragraph, Reference, Remark, Ticked, numbers_in, players_characters
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core import gate
from core.limits import Id
from core.phrases import tr
from core.records.plans import Saving


@slash("gm peril", "Declare that characters can die, or end it")
async def set_peril(
    ctx: Context,
    state: Annotated[Literal["on", "once", "off"], Option("Once is for your next roll, contest or check")],
    reason: Annotated[Remark, Option("What threatens them")] = "",
    who: Annotated[
        Reference | None, Option("With once: the character whose next roll it is", players_characters)
    ] = None,
) -> None:
    declared = await ctx.change(peril.set_peril, state, gate.chosen(reason), who)
    await ctx.reply.public(cards.announcement(*declared))


@slash("gm intervention", "Grant the party's intervention point, or remove it")
async def intervention(
    ctx: Context, action: Annotated[Literal["grant", "remove"], Option("A party holds at most one")]
) -> None:
    await ctx.reply.public(cards.point(await ctx.change(peril.set_intervention, action == "grant")))


@slash("intervene", "Ask to spend the party's intervention point")
async def intervene(ctx: Context, plan: Annotated[Paragraph, Option("How the deaths are avoided")]) -> None:
    await ctx.show.reply(await ctx.change(plans.propose, plan))


@control(about="plan")
async def decide_plan(ctx: Context, plan_id: Id, approved: bool) -> None:
    decided = await (
        ctx.change(plans.approve, plan_id, 0, ()) if approved else ctx.change(plans.decline, plan_id)
    )
    if isinstance(decided, Saving):
        await ctx.reply.private(cards.saving(decided))
    else:
        await ctx.show.update(decided)


@control
async def plan_saves(
    ctx: Context,
    plan_id: Id,
    last_death: Id,
    whom: Literal["all", "none", "some"],
    *,
    choice: Ticked | None = None,
) -> None:
    saved = None if whom == "all" else numbers_in(choice or "")
    decided = await ctx.change(plans.approve, plan_id, last_death, saved)
    if isinstance(decided, Saving):
        await ctx.reply.update(cards.saving(decided))
    else:
        await ctx.reply.update(notices.said(tr("The point is spent.")))
        if decided.saved:
            await ctx.show.move_down(decided)
        else:
            ctx.show.publish(decided.subject)


@control(about="plan")
async def vote(ctx: Context, plan_id: Id, agrees: bool) -> None:
    await ctx.show.update(await ctx.change(plans.vote, plan_id, agrees))
