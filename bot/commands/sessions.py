"""Starting and ending an evening."""

from bot import jobs
from bot.actions import sessions
from bot.cards import sessions as cards
from bot.interaction.context import Context
from bot.interaction.registry import control, slash
from bot.workers import SHORT
from core.limits import Id


@slash("gm session start", "Start a session, and seal its dice")
async def start(ctx: Context) -> None:
    await ctx.reply.public(cards.started(await ctx.change(sessions.start)))


@slash("gm session end", "End the session with a recap, and reveal its secret")
async def end(ctx: Context) -> None:
    with ctx.heavy():
        session, rolls = await ctx.change(sessions.end), None
        recap = await ctx.read(sessions.recap, session)
        if session.secret and ctx.may_attach:
            rolls = await ctx.read_in_worker(
                SHORT, jobs.session_file, session, ctx.interaction.filesize_limit
            )
    await ctx.reply.public(cards.recap(recap, rolls))


@control
async def session_seal(ctx: Context, session_id: Id) -> None:
    await ctx.reply.private(cards.seal(await ctx.read(sessions.ended, session_id)))
