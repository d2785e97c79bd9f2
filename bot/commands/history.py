"""The log, statistics, and voiding a roll."""

import re
from collections.abc import Sequence
from typing import Annotated

from bot.actions import history
from bot.cards import contests, log, previews, stats
from bot.commands.inputs import About, Reference
from bot.commands.showing import refresh_call
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, Id
from core.refusal import Refusal
from core.reports import Suggestion
from core.text import fold, matches


@slash("party log", "Page through rolls and changes")
async def show_log(ctx: Context, who: About = None) -> None:
    await ctx.reply.private(log.page(await ctx.read(history.latest, who)))


@control
async def log_page(ctx: Context, character_id: Id, edge: Id, newer: bool) -> None:
    await ctx.reply.update(log.page(await ctx.read(history.page, character_id, edge, newer)))


@slash("party stats", "How the dice have fallen")
async def show_stats(ctx: Context, who: About = None) -> None:
    with ctx.heavy():
        tally = await ctx.read_in_worker(history.stats, who)
    await ctx.reply.private(stats.card(tally))


@control
async def stats_page(ctx: Context, character_id: Id, page: Count) -> None:
    with ctx.heavy():
        tally = await ctx.read_in_worker(history.stats_of, character_id)
    await ctx.reply.update(stats.card(tally, page))


async def _recent_rolls(ctx: Context, typed: str) -> Sequence[Suggestion]:
    recent = previews.numbered_rolls(await ctx.read(history.suggest_rolls))
    return [each for each in recent if matches(typed, each.shown)]


def _roll_number(typed: str) -> int:
    """Alone, or at the head of a suggestion."""
    if not (found := re.fullmatch(r"(?:roll ?|#)?([0-9]{1,15})(?: ·.*)?", fold(typed))):
        raise Refusal("A roll goes by its number, which is at the foot of its card.", "/party log")
    return int(found[1])


@slash("gm void", "Strike out a roll, and undo what it spent and earned")
async def void(
    ctx: Context,
    roll: Annotated[
        Reference | None, Option("Its number; the last public roll if left out", _recent_rolls)
    ] = None,
) -> None:
    report = await ctx.change(history.void, _roll_number(roll) if roll else None)
    await refresh_call(ctx, report.call)
    await ctx.reply.public(log.voided(report))
    if report.reopened:
        await ctx.reply.public(contests.card(report.reopened))
