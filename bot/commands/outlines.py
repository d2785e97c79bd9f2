"""Prep as Markdown, going in and coming out."""

from typing import Annotated

import discord

from bot.actions import outlines
from bot.actions.turn import Turn
from bot.cards import outlines as cards
from bot.commands.answers import asking
from bot.commands.inputs import SheetText, game
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from bot.workers import SHORT
from core.outline.files import check_size

_FILES_A_MESSAGE = 8


@slash("prep import", "Read a scenario from a Markdown outline")
async def import_outline(
    ctx: Context,
    file: Annotated[discord.Attachment | None, Option("Markdown or text; leave out to paste it")] = None,
) -> None:
    await ctx.read(Turn.require_gm)
    if file:
        check_size(file.size)
        await _take_in(ctx, file)
    else:
        await ctx.reply.ask(cards.form(await game(ctx)))


@control
async def outline_pasted(ctx: Context, *, outline: SheetText) -> None:
    await ctx.read(Turn.require_gm)
    await _take_in(ctx, outline)


async def _take_in(ctx: Context, given: str | discord.Attachment) -> None:
    async def attempt(ctx: Context, same_as: str | None) -> None:
        with ctx.heavy():
            outline = await ctx.download(given) if isinstance(given, discord.Attachment) else given
            draft = await ctx.read_in_worker(SHORT, outlines.draft, outline, same_as)
        await ctx.reply.private(cards.imported(await ctx.change(outlines.take_in, *draft)))

    await asking(ctx, attempt, given if isinstance(given, str) else "")


@control
async def prep_outline(ctx: Context) -> None:
    await ctx.read(Turn.require_gm)
    with ctx.heavy():
        written = await ctx.read_in_worker(SHORT, outlines.written)
    for start in range(0, len(written), _FILES_A_MESSAGE):
        await ctx.reply.private(cards.as_files(written, slice(start, start + _FILES_A_MESSAGE)))
