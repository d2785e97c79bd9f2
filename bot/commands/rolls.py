"""Free rolls, and the GM's screen."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Annotated

from bot.actions import rolls, subjects, suggestions
from bot.actions.calls import accept
from bot.actions.turn import found
from bot.cards import calls, previews, using
from bot.cards import rolls as cards
from bot.commands import choosing
from bot.commands.inputs import ActingAs, RollText, previewed_rolls
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Id
from core.records.calls import Offer
from core.records.deeds import Targeting
from core.records.log import EntryReport
from core.records.subjects import Subject
from core.records.suggestions import Suggestion


@slash("roll", "Roll in the party's system")
async def roll(
    ctx: Context,
    dice: Annotated[RollText, Option("climb vs 7, 4d10 vs 7, dex+shoot, 6+5, 2d6+3", previewed_rolls)],
    who: ActingAs = None,
    private: Annotated[bool, Option("A practice roll that only you see")] = False,
) -> None:
    rolled = await ctx.change(rolls.roll, dice, who, private)
    if isinstance(rolled, EntryReport):
        await _show(ctx, rolled)
    elif isinstance(rolled, Targeting):
        await ctx.reply.private(using.targets(rolled))
    else:
        await _offer(ctx, rolled, partial(roll, dice=dice, who=who))


async def _offer(ctx: Context, offered: Offer, just_roll: Callable[[Context], Awaitable[None]]) -> None:
    """Ask whether a typed roll is the answer to a check."""

    async def go_on(answering: Context, is_the_answer: int) -> None:
        if not is_the_answer:
            await just_roll(answering)
        elif isinstance(thrown := await answering.change(accept, offered), Offer):
            await _offer(answering, thrown, just_roll)
        else:
            await choosing.tell_of_the_answer(answering, thrown)

    await ctx.reply.private(calls.offer(offered, ctx.services.asking.keep(ctx.caller.person.id, go_on)))


@control(about="entry")
async def roll_details(ctx: Context, entry_id: Id) -> None:
    report = await ctx.read(subjects.behind_control, Subject("entry", entry_id))
    await ctx.reply.private(
        cards.details(found(report if isinstance(report, EntryReport) and report.entry.roll else None))
    )


@slash("dice", "Roll plain dice and add them up")
async def plain_dice(
    ctx: Context, dice: Annotated[RollText, Option("2d6+3, 4d6kh3, d20+5 adv, 3x 2d6")]
) -> None:
    await _show(ctx, await ctx.change(rolls.roll_sum, dice))


@control(about="entry")
async def again(ctx: Context, entry_id: Id) -> None:
    await _show(ctx, await ctx.change(rolls.again, entry_id))


async def _gm_rolls(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return previews.suggestions(await ctx.read(suggestions.gm_rolls, typed, ctx.option("who")))


@slash("gm roll", "Roll behind the screen, in the open, or just for the sound")
async def gm_roll(
    ctx: Context,
    dice: Annotated[RollText, Option("Any roll, or “tweak” for just the d20", _gm_rolls)],
    mode: Annotated[rolls.Mode | None, Option("Hidden by default; open under Dire Peril")] = None,
    who: ActingAs = None,
) -> None:
    report = await ctx.change(rolls.gm_roll, dice, mode, who)
    if report and not report.entry.is_hidden_roll:
        await ctx.show.reply(report)
    else:
        answer = ctx.show.card(report) if report else cards.sound_only()
        await ctx.show.announce(answer, cards.rattle(), cards.LET_THEM_HEAR)


@control(about="entry")
async def reveal(ctx: Context, entry_id: Id) -> None:
    report = await ctx.change(rolls.reveal, entry_id)
    await ctx.reply.update(ctx.show.card(report))
    await ctx.show.reply(report)


@control
async def open_hidden(ctx: Context, *, choice: Id) -> None:
    await ctx.reply.private(ctx.show.card(await ctx.read(rolls.hidden, choice)))


async def _show(ctx: Context, report: EntryReport) -> None:
    await ctx.show.reply(report, secret=report.entry.audience == "roller")
