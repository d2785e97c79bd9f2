"""Say, clocks and random tables."""

from typing import Literal

from bot.actions import clocks, entries, prep, stage, undo, who
from bot.actions.turn import Turn
from bot.cards import notices
from bot.cards import stage as cards
from bot.cards.card import control_id
from bot.commands import sending
from bot.commands.inputs import Remark, Speech, Title
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import gate
from core.limits import Count, Id
from core.phrases import tr
from core.records.events import Drawn
from core.records.log import Entry
from core.records.prep import Steps
from core.records.stage import ClockReport
from core.records.subjects import Subject


@control
async def say(ctx: Context, scene_id: Id, npc_id: Id = 0, after_entry: Id = 0) -> None:
    """Open the form for a speech. After one, it opens with the same speaker."""
    name = await ctx.read(stage.speaker_of, after_entry) if after_entry and not npc_id else ""
    await ctx.reply.ask(cards.saying_form(await ctx.read(stage.speakers, scene_id), scene_id, npc_id, name))


@control
async def say_sent(
    ctx: Context,
    scene_id: Id,
    had_a_name: bool = False,
    *,
    text: Speech,
    npc: Id = 0,
    name: Remark = "",
) -> None:
    """Post a speech. Given both an NPC and a name, it takes the one that the GM has just changed."""
    npc = 0 if name and not had_a_name else npc
    await _speak(ctx, await ctx.change(stage.say, gate.chosen(text), npc, name), scene_id, npc)


@control
async def speak(ctx: Context, character_id: Id) -> None:
    await ctx.reply.ask(cards.speaking_form(await ctx.read(who.to_act_as, character_id)))


@control
async def spoken(ctx: Context, character_id: Id, *, text: Speech) -> None:
    await _speak(ctx, await ctx.change(stage.say_in_character, character_id, gate.chosen(text)), 0, 0)


@control
async def say_open(ctx: Context, *, choice: Id) -> None:
    await ctx.reply.private(cards.own_speech(choice, (await ctx.read(stage.own_speech, choice))[1]))


@control
async def say_correct(ctx: Context, entry_id: Id) -> None:
    await ctx.reply.ask(cards.correcting_form(entry_id, (await ctx.read(stage.own_speech, entry_id))[1]))


@control
async def say_corrected(ctx: Context, entry_id: Id, *, text: Speech) -> None:
    entry, speech = await ctx.change(stage.correct, entry_id, gate.chosen(text))
    await ctx.reply.defer()
    remark = tr("Corrected.")
    if not await ctx.show.redraw_now(Subject("entry", entry_id)):
        report = await ctx.read(entries.report, entry)
        await ctx.show.post(report.subject, ctx.show.card(report))
        remark = tr("I could not reach the first message, so the correction is a new one.")
    await ctx.reply.update(cards.own_speech(entry_id, speech, remark))


async def _speak(ctx: Context, entry: Entry, scene_id: int, npc_id: int) -> None:
    report = await ctx.read(entries.report, entry)
    was_heard = await ctx.show.post(report.subject, ctx.show.card(report))
    await ctx.reply.private(cards.after_saying(entry, scene_id, npc_id, was_heard=was_heard))


@control
async def say_undo(ctx: Context, entry_id: Id) -> None:
    await ctx.change(undo.undo, entry_id)
    await ctx.reply.defer()
    is_gone = await ctx.show.withdraw(Subject("entry", entry_id))
    await ctx.reply.update(cards.speech_undone() if is_gone else notices.still_there())


@control
async def clock_page(ctx: Context, scene_id: Id, page: Count) -> None:
    await ctx.reply.update(cards.clocks(await ctx.read(clocks.listed), scene_id, page))


@control
async def clock_new(ctx: Context, scene_id: Id) -> None:
    await ctx.read(Turn.require_gm)
    await ctx.reply.ask(cards.clock_form(scene_id))


@control
async def clock_made(ctx: Context, scene_id: Id, *, title: Title, steps: Steps) -> None:
    await ctx.change(clocks.make, title, steps)
    await clock_page(ctx, scene_id, 1)


@control
async def clock(
    ctx: Context, clock_id: Id, scene_id: Id, page: Count, doing: Literal["on", "back", "show", "remove"]
) -> None:
    """Move, show or remove a clock. `page` is 0 when the button is on a scene."""
    before = await ctx.read(clocks.one, clock_id)
    if doing == "show" and before.is_to_check:
        await ctx.reply.ask(cards.showing_form(before, control_id("clock_checked", clock_id, scene_id, page)))
        return
    if doing == "show" and len(before.title) > cards.TITLE_ON_A_BUTTON:
        again = control_id("clock", clock_id, scene_id, page, doing)
        if not await sending.is_cleared(ctx, (before.title_for_players,), again, None, to_check=False):
            return
    if doing == "remove":
        await ctx.change(prep.remove, f"id:{clock_id}")
        report = await ctx.read(clocks.report, clock_id)
    elif doing == "show":
        report = await ctx.change(clocks.show, clock_id)
    else:
        report = await ctx.change(clocks.move, clock_id, 1 if doing == "on" else -1)
    await _redraw(ctx, scene_id, page)
    await (ctx.show.move_down(report) if doing == "show" else show_clock(ctx, report))
    if doing == "on":
        await tell_if_full(ctx, clock_id, scene_id)


@control
async def clock_checked(ctx: Context, clock_id: Id, scene_id: Id, page: Count, *, title: Title) -> None:
    report = await ctx.change(clocks.show, clock_id, gate.chosen(title))
    await _redraw(ctx, scene_id, page)
    await ctx.show.move_down(report)


async def _redraw(ctx: Context, scene_id: int, page: int) -> None:
    await (clock_page(ctx, scene_id, page) if page else sending.show_scene(ctx, scene_id))


async def tell_if_full(ctx: Context, clock_id: int, scene_id: int) -> None:
    if (moved := await ctx.read(clocks.one, clock_id)).is_full:
        await ctx.reply.private(cards.now_full(moved, scene_id))


async def show_clock(ctx: Context, report: ClockReport) -> None:
    """Bring a clock's bar up to date. Where the bot cannot see the channel, it is posted anew."""
    if report.bar and ctx.show.is_shut_out:
        await ctx.show.move_down(report)
    elif report.bar:
        ctx.show.publish(report.subject)


@control
async def table_roll(ctx: Context, table_id: Id, scene_id: Id = 0, *, choice: Id = 0) -> None:
    entry = await ctx.change(stage.roll_on, choice or table_id)
    if isinstance(entry.event, Drawn):
        await ctx.reply.private(cards.drawn(entry.id, entry.event, scene_id))


@control
async def table_send(ctx: Context, entry_id: Id, scene_id: Id) -> None:
    result = await ctx.read(stage.result_for_players, entry_id)
    if not result.is_to_check:
        entry = await ctx.change(stage.say_result, entry_id)
        await ctx.reply.remove_button(control_id("table_send", entry_id, scene_id))
        await _speak(ctx, entry, scene_id, 0)
    else:
        await ctx.reply.ask(
            cards.saying_form(await ctx.read(stage.speakers, scene_id), scene_id, text=result.text)
        )
