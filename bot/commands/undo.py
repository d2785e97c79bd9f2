"""Voiding a roll, and undoing anything else."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from bot.actions import entries, history, references, reversals, subjects
from bot.actions import undo as undoing
from bot.actions.turn import Turn, found
from bot.cards import notices, previews
from bot.cards import undo as cards
from bot.cards.card import Card
from bot.commands.inputs import Reference
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Id
from core.phrases import tr
from core.reading import names
from core.records.events import Consequence
from core.records.log import Reversal
from core.records.moves import Tick
from core.records.subjects import Subject
from core.records.suggestions import Suggestion
from core.text import fold, matches

T = TypeVar("T")


async def undone(ctx: Context, action: Callable[[Turn, T], Reversal], target: T) -> Reversal:
    return await ctx.read(reversals.as_all_stand, await ctx.change(action, target))


async def _recent_rolls(ctx: Context, typed: str) -> Sequence[Suggestion]:
    recent = previews.numbered_rolls(await ctx.read(history.suggest_rolls))
    return [each for each in recent if matches(typed, each.shown)]


@slash("gm void", "Undo a roll, with all that it spent and earned")
async def void(
    ctx: Context,
    roll: Annotated[
        Reference | None, Option("Its number, or a hidden roll; the last if left out", _recent_rolls)
    ] = None,
) -> None:
    if not roll and (doubtful := await ctx.read(history.last_if_unseen)):
        hidden = tr("The last roll was not seen here. Which is to be undone?")
        raise names.Question(
            hidden, "roll", *((each.shown, each.value) for each in previews.numbered_rolls(doubtful))
        )
    picked = (
        (each.value for each in await _recent_rolls(ctx, "") if fold(each.shown) == fold(roll))
        if roll
        else None
    )
    report = await undone(ctx, history.void, next(picked, roll) if picked else None)
    await _announce(ctx, report)
    await _correct_what_has_no_buttons(ctx, report)


@slash("gm undo", "Undo one of the party's latest changes")
async def list_changes(ctx: Context) -> None:
    latest = await ctx.read(undoing.reversible)
    await ctx.reply.private(cards.chooser(latest, await ctx.read(references.around, latest)))


@control
async def undo_picked(ctx: Context, *, choice: Id) -> None:
    report = await undone(ctx, undoing.undo_for_all, choice)
    await ctx.reply.update(cards.reversal(report))
    if report.notice and report.notice.audience != "gm":
        await _announce(ctx, report, again=True)
    await _correct_what_has_no_buttons(ctx, report)


@control(about="entry")
async def undo(ctx: Context, entry_id: Id) -> None:
    report = await undone(ctx, undoing.undo, entry_id)
    if report.notice and not ctx.reply.pressed_in_private:
        await ctx.show.update(await ctx.read(subjects.report, Subject("entry", entry_id)))
    elif report.notice:
        await ctx.reply.update(cards.reversal(report))
        if isinstance(cost := report.entries[0].event, Consequence) and report.notice.audience != "gm":
            roll = await ctx.read(lambda turn: turn.store.log.get(cost.roll_id))
            ctx.show.publish(found(roll).shown_on)
    else:
        await ctx.reply.private(cards.reversal(report))
    await _correct_what_has_no_buttons(ctx, report)


async def _correct_what_has_no_buttons(ctx: Context, report: Reversal) -> None:
    """Redraw the clocks and speeches that an undo touched. They have no button that could put them right."""
    if not report.notice:
        return
    for move in report.notice.changes:
        if isinstance(move, Tick):
            ctx.show.publish(Subject("clock", move.note_id))
    for entry in report.restored:
        if entry.tells_words:
            ctx.show.publish(Subject("entry", entry.id))
    entry = report.entries[0]
    if (
        entry.tells_words
        and entry.audience != "gm"
        and not report.restored
        and not await ctx.show.redraw_now(Subject("entry", entry.id))
    ):
        await ctx.reply.private(notices.still_there())


async def _announce(ctx: Context, report: Reversal, *, again: bool = False) -> None:
    """Tell the table of an undo. `again` says that its GM has been told already, in private."""
    entry, notice = report.entries[0], found(report.notice)
    is_here = notice.channel_id == ctx.caller.channel_id
    stored = await ctx.read(entries.report, notice)
    if stored.ahead:
        # A card with a fight's controls is redrawn from what is stored, which these remarks are not.
        if stays := cards.what_stays(report):
            await ctx.reply.public(Card(stays))
        await ctx.show.reply(stored)
    elif not again or notice.audience == "table" or is_here:
        await ctx.show.entry(notice, cards.reversal(report))
    if entry.roll and entry.roll.contest_id and entry.roll.is_damage and is_here:
        # A card with no buttons left cannot be pressed, so it could never correct itself.
        ctx.show.publish(Subject("contest", entry.roll.contest_id))
