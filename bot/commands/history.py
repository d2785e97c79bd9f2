"""The log, and statistics."""

from bot.actions import history
from bot.cards import log, stats
from bot.commands.inputs import About
from bot.interaction.context import Context
from bot.interaction.registry import control, slash
from bot.workers import LONG
from core.limits import Count, Id


@slash("party log", "Page through rolls and changes")
async def show_log(ctx: Context, who: About = None) -> None:
    await ctx.reply.private(log.page(await ctx.read(history.latest, who)))


@control
async def log_page(ctx: Context, character_id: Id, edge: Id, newer: bool) -> None:
    await ctx.reply.update(log.page(await ctx.read(history.page, character_id or None, edge, newer)))


@slash("party stats", "How the dice have fallen")
async def show_stats(ctx: Context, who: About = None) -> None:
    with ctx.heavy():
        tally = await ctx.read_in_worker(LONG, history.stats, who)
    await ctx.reply.private(stats.card(tally))


@control
async def stats_page(ctx: Context, character_id: Id, page: Count) -> None:
    with ctx.heavy():
        tally = await ctx.read_in_worker(LONG, history.stats_of, character_id or None)
    await ctx.reply.update(stats.card(tally, page))
