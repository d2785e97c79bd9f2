"""Sending the public part of a secret command, where the bot could not post it by itself."""

from typing import Literal

from bot.actions import subjects
from bot.actions.turn import Turn
from bot.cards import notices, rolls
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id
from core.records.subjects import Subject


@control
async def show_table(
    ctx: Context, kind: Literal["call", "fight", "contest", "entry", "loot"], subject_id: Id
) -> None:
    report = await ctx.change(subjects.to_announce, Subject(kind, subject_id))
    await ctx.reply.remove_button(notices.show_the_table(report.subject).id)
    await ctx.show.move_down(report)


@control
async def rattle(ctx: Context) -> None:
    await ctx.read(Turn.require_gm)
    await ctx.reply.remove_button(rolls.LET_THEM_HEAR.id)
    await ctx.reply.post(rolls.rattle())
