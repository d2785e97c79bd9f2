"""What a costly roll costs."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator

from bot.actions import clocks, consequences
from bot.cards import consequences as cards
from bot.cards import log
from bot.commands import stage
from bot.commands.inputs import Name, Remark, TypedQuantity, TypedScore
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.edges import Step
from core.limits import Count, Id
from core.records.log import Entry

FoeAndStep = Annotated[tuple[Id, Step], BeforeValidator(lambda choice: choice.split(" ", 1))]


@control(about="entry")
async def consequence(ctx: Context, entry_id: Id) -> None:
    entry, _, bag = await ctx.read(consequences.costly, entry_id)
    foes = await ctx.read(consequences.foes_faced, entry)
    await ctx.reply.private(cards.chooser(entry, bag, await ctx.read(clocks.listed), foes))


@control
async def fight_step(ctx: Context, entry_id: Id, step: Step) -> None:
    await _tell(ctx, entry_id, await ctx.change(consequences.next_step, entry_id, step, 0))


@control
async def foe_step(ctx: Context, entry_id: Id, row: str, *, choice: FoeAndStep) -> None:
    foe_id, step = choice
    await _tell(ctx, entry_id, await ctx.change(consequences.next_step, entry_id, step, foe_id))


@control(about="call")
async def call_cost(ctx: Context, call_id: Id, row: str, *, choice: Id) -> None:
    await consequence(ctx, choice)


@control(about="blow")
async def blow_cost(ctx: Context, blow_id: Id, row: str, *, choice: Id) -> None:
    await consequence(ctx, choice)


@control
async def cost_condition(ctx: Context, entry_id: Id) -> None:
    entry, *_ = await ctx.read(consequences.costly, entry_id)
    await ctx.reply.ask(cards.condition_form(entry))


@control
async def cost_given(
    ctx: Context, entry_id: Id, *, name: Name, penalty: TypedScore, skills: Remark = ""
) -> None:
    await _tell(ctx, entry_id, await ctx.change(consequences.condition, entry_id, name, penalty, skills))


@control
async def cost_item(ctx: Context, entry_id: Id, how: consequences.Harm, row: str, *, choice: Id) -> None:
    item = await ctx.read(consequences.carried, entry_id, choice)
    if item.quantity > 1:
        await ctx.reply.update(cards.how_many(entry_id, how, item))
    else:
        await cost_count(ctx, entry_id, how, choice, 1)


@control
async def cost_count(
    ctx: Context,
    entry_id: Id,
    how: consequences.Harm,
    item_id: Id,
    count: Count,
    *,
    number: TypedQuantity | None = None,
) -> None:
    """A `count` of 0 opens the form that asks for a `number`."""
    if quantity := number or count:
        await _tell(ctx, entry_id, await ctx.change(consequences.harm_item, entry_id, how, item_id, quantity))
    else:
        await ctx.reply.ask(
            cards.count_form(entry_id, how, await ctx.read(consequences.carried, entry_id, item_id))
        )


@control
async def cost_clock(ctx: Context, entry_id: Id, *, choice: Id) -> None:
    await _tell(ctx, entry_id, await ctx.change(consequences.move_clock, entry_id, choice))
    await stage.show_clock(ctx, await ctx.read(clocks.report, choice))
    await stage.tell_if_full(ctx, choice, 0)


async def _tell(ctx: Context, roll_id: int, cost: Entry) -> None:
    await ctx.reply.update(replace(log.announcement(cost), rows=[log.undo_button(cost)]))
    roll, *_ = await ctx.read(consequences.costly, roll_id)
    if cost.audience != "gm":
        ctx.show.publish(roll.shown_on)
