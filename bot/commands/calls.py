"""Called checks."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import calls, helping, suggestions
from bot.cards import calls as cards
from bot.cards import notices
from bot.commands import choosing
from bot.commands.inputs import OptionalScore, Paragraph, Remark, RollText, one_more
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core import gate
from core.limits import Id, Score
from core.phrases import tr
from core.records.calls import CallReport, Helping, RanksNeeded
from core.records.choices import Choice
from core.records.log import EntryReport
from core.records.suggestions import Suggestion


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
    typed = gate.chosen(check), gate.chosen(stakes), who, gate.chosen(against or "")
    report, characters = await ctx.change(calls.open_call, *typed, total)
    if stakes or against:
        # Anyone could read the stakes, or an NPC's numbers, in the options of a public reply.
        await ctx.show.apart(
            cards.stakes_kept() if stakes else notices.said(tr("The check is called.")), report
        )
    else:
        await ctx.show.reply(report)
    if cue := cards.cue(characters):
        await ctx.reply.private(cue)


@control(about="call")
async def call_roll(ctx: Context, call_id: Id, character_id: Id | None = None) -> None:
    pressed = await ctx.change(calls.press_roll, call_id, character_id)
    if isinstance(pressed, RanksNeeded):
        await ctx.reply.ask(cards.ranks_form(pressed, then_adjust=False))
    else:
        await _fill_in(ctx, *pressed)


@control(about="call")
async def call_spend(ctx: Context, call_id: Id, character_id: Id | None = None) -> None:
    """Adjust…, which was Spend… on older cards."""
    pressed = await ctx.change(calls.press_adjust, call_id, character_id)
    if isinstance(pressed, RanksNeeded):
        await ctx.reply.ask(cards.ranks_form(pressed, then_adjust=True))
    else:
        await choosing.show(ctx, pressed)


@control(about="call")
async def call_ranks(
    ctx: Context,
    call_id: Id,
    character_id: Id,
    then_adjust: bool,
    *,
    skill: OptionalScore = None,
    attribute: OptionalScore = None,
) -> None:
    values = {"skill": skill, "attribute": attribute}
    if then_adjust:
        await ctx.change(calls.learn_ranks, call_id, character_id, values)
        await choosing.show(ctx, Choice("c", call_id, character_id), in_place=ctx.reply.pressed_in_private)
    else:
        await _fill_in(ctx, *await ctx.change(calls.roll_with_ranks, call_id, character_id, values))


@control
async def call_learn(ctx: Context, call_id: Id, character_id: Id) -> None:
    needed = await ctx.read(calls.ranks_to_add, call_id, character_id)
    await ctx.reply.ask(cards.ranks_form(needed, then_adjust=True))


@control(about="call")
async def call_help(ctx: Context, call_id: Id, helped_id: Id = 0, *, choice: Id = 0) -> None:
    helped = await ctx.change(helping.help_out, call_id, choice or helped_id or None)
    if isinstance(helped, Helping):
        await ctx.reply.private(cards.whom_to_help(helped))
    elif ctx.reply.pressed_in_private:
        await ctx.reply.update(notices.said(tr("Your help is on the check's card.")))
        ctx.show.publish(helped.subject)
    else:
        await ctx.show.update(helped)


@control(about="call")
async def call_rest(ctx: Context, call_id: Id) -> None:
    report, entries, problems = await ctx.change(calls.roll_for_the_rest, call_id)
    await _fill_in(ctx, report, *entries)
    if problems:
        await ctx.reply.private(cards.not_rolled_for(problems))


@control(about="call")
async def call_close(ctx: Context, call_id: Id) -> None:
    await _fill_in(ctx, await ctx.change(calls.close, call_id))


async def _fill_in(ctx: Context, report: CallReport, *rolls: EntryReport) -> None:
    await ctx.show.update(report)
    for roll in rolls:
        if roll.entry.is_waiting:
            await ctx.show.reply(roll)
