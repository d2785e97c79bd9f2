"""Called checks."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import calls, suggestions
from bot.cards import calls as cards
from bot.cards import notices
from bot.commands.inputs import OptionalScore, Paragraph, Remark, RollText, one_more
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.bank import Bank
from core.limits import Count, Id, Score
from core.reading.suggestions import Suggestion
from core.records.calls import CallReport, RanksNeeded, Spending
from core.records.log import Entry, EntryReport


async def _checks(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(suggestions.checks, typed)


@slash("gm call", "Call a check that each player rolls with one tap")
async def call(
    ctx: Context,
    check: Annotated[RollText, Option("jump vs 7 +1 rain, or dex+dodge -2", _checks)],
    stakes: Annotated[Remark, Option("What the scene threatens; shown on a critical failure")] = "",
    who: Annotated[Paragraph | None, Option("Names or @mentions; everyone if left out", one_more)] = None,
    against: Annotated[
        RollText | None, Option("Victory: one roll that opposes each, 6+3 or Guard: observe")
    ] = None,
    total: Annotated[Score, Option("Victory: the VPs that a sustained check takes")] = 0,
) -> None:
    report, characters = await ctx.change(calls.open_call, check, stakes, who, against, total)
    if stakes or against:
        # Anyone could read the stakes, or an NPC's numbers, in the options of a public reply.
        await ctx.show.apart(cards.STAKES_KEPT if stakes else notices.said("The check is called."), report)
    else:
        await ctx.show.reply(report)
    if cue := cards.cue(characters):
        await ctx.reply.private(cue)


@control(about="call")
async def call_roll(ctx: Context, call_id: Id, character_id: Id | None = None) -> None:
    pressed = await ctx.change(calls.press_roll, call_id, character_id)
    if isinstance(pressed, RanksNeeded):
        await ctx.reply.ask(cards.ranks_form(pressed, then_spend=False))
    else:
        await _fill_in(ctx, *pressed)


@control(about="call")
async def call_spend(ctx: Context, call_id: Id, character_id: Id | None = None) -> None:
    pressed = await ctx.change(calls.press_spend, call_id, character_id)
    if isinstance(pressed, RanksNeeded):
        await ctx.reply.ask(cards.ranks_form(pressed, then_spend=True))
    else:
        await ctx.reply.private(cards.chooser(pressed))


@control(about="call")
async def call_ranks(
    ctx: Context,
    call_id: Id,
    character_id: Id,
    then_spend: bool,
    *,
    skill: OptionalScore = None,
    attribute: OptionalScore = None,
) -> None:
    values = {"skill": skill, "attribute": attribute}
    if then_spend:
        spending = await ctx.change(calls.weigh_with_ranks, call_id, character_id, values)
        await ctx.reply.private(cards.chooser(spending))
    else:
        await _fill_in(ctx, *await ctx.change(calls.roll_with_ranks, call_id, character_id, values))


@control
async def weigh(ctx: Context, call_id: Id, character_id: Id, dice: Score, points: Score) -> None:
    await ctx.reply.update(
        cards.chooser(await ctx.read(calls.weigh, call_id, character_id, Bank(dice, points)))
    )


@control
async def spend(
    ctx: Context,
    call_id: Id,
    character_id: Id,
    dice: Score,
    points: Score,
    pool: Count | None = None,
    face: Count = 0,
) -> None:
    seen = None if pool is None else (pool, face)
    result = await ctx.change(calls.roll_spending, call_id, character_id, Bank(dice, points), seen)
    if isinstance(result, Spending):
        await ctx.reply.update(cards.chooser(result))
        return
    report, entry = result
    await ctx.reply.update(ctx.show.card(EntryReport(report.party, entry)))
    ctx.show.publish(report.subject)


@control(about="call")
async def call_rest(ctx: Context, call_id: Id) -> None:
    report, entries, problems = await ctx.change(calls.roll_for_the_rest, call_id)
    await _fill_in(ctx, report, *entries)
    if problems:
        await ctx.reply.private(cards.not_rolled_for(problems))


@control(about="call")
async def call_close(ctx: Context, call_id: Id) -> None:
    await _fill_in(ctx, await ctx.change(calls.close, call_id))


async def _fill_in(ctx: Context, report: CallReport, *entries: Entry) -> None:
    await ctx.show.update(report)
    for entry in entries:
        if entry.is_waiting:
            await ctx.show.reply(EntryReport(report.party, entry))
