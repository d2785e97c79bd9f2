"""Starting and ending an evening."""

from bot import jobs
from bot.actions import calls, panel, peril, sessions
from bot.cards import peril as peril_cards
from bot.cards import sessions as cards
from bot.cards.card import Card
from bot.cards.panel import home
from bot.commands.inputs import Story
from bot.interaction.context import Context
from bot.interaction.registry import control, slash
from bot.workers import SHORT
from core import gate
from core.gate import NOTHING
from core.limits import Id
from core.phrases import tr_count
from core.records.sessions import Session


@slash("gm session start", "Start a session with the story so far, and seal its dice")
async def start(ctx: Context) -> None:
    session = await ctx.change(sessions.start)
    await _redraw_the_panel(ctx)
    await ctx.reply.public(
        await ctx.read(lambda turn: cards.started(session, sessions.previously(turn, session), turn.party))
    )


async def _redraw_the_panel(ctx: Context) -> None:
    if ctx.reply.pressed_in_private:
        await ctx.reply.update(home.card(await ctx.read(panel.home)))


@slash("gm session end", "End the session with a recap, and reveal its secret")
async def end(ctx: Context) -> None:
    with ctx.heavy():
        recap = await _recap(ctx, await ctx.change(sessions.end))
    await _redraw_the_panel(ctx)
    await ctx.reply.public(recap)
    await ctx.reply.private(await _loose_ends(ctx))


async def _recap(ctx: Context, session: Session) -> Card:
    most_bytes = ctx.interaction.filesize_limit
    rolls = (
        await ctx.read_in_worker(SHORT, jobs.session_file, session, most_bytes) if session.secret else None
    )
    return await ctx.read(
        lambda turn: cards.recap(sessions.recap(turn, session), sessions.seconds_of(turn, session), rolls)
    )


@control
async def recap_rewrite(ctx: Context, session_id: Id) -> None:
    await ctx.reply.ask(cards.recap_form(await ctx.read(sessions.to_rewrite, session_id)))


@control
async def recap_rewritten(ctx: Context, session_id: Id, *, text: Story) -> None:
    """Save a GM's own recap, and show it on the pressed card: the posted recap, or the journal's."""
    with ctx.heavy():
        await ctx.change(sessions.rewrite, session_id, gate.chosen(text))
        recap = await ctx.read(sessions.to_rewrite, session_id)
        is_posted = not ctx.reply.pressed_in_private
        card = await _recap(ctx, recap.session) if is_posted else cards.remembered(recap, may_rewrite=True)
    await ctx.reply.update(card)


@control
async def session_tidy(ctx: Context, last_call_id: Id) -> None:
    closed = await ctx.change(calls.close_those_left_open, last_call_id)
    await ctx.reply.update(
        await _loose_ends(ctx, tr_count("Closed {count:,} check.", "Closed {count:,} checks.", closed))
    )


@control
async def session_calm(ctx: Context) -> None:
    ended = await ctx.change(peril.set_peril, "off", NOTHING, None)
    await ctx.reply.update(await _loose_ends(ctx))
    await ctx.reply.public(peril_cards.announcement(*ended))


async def _loose_ends(ctx: Context, done: str = "") -> Card:
    return await ctx.read(lambda turn: cards.loose_ends(turn.party, calls.left_open(turn), done))


@control
async def session_seal(ctx: Context, session_id: Id) -> None:
    await ctx.reply.private(cards.seal(await ctx.read(sessions.ended, session_id)))
