"""Making a character from a ready-made one."""

from bot.actions import starting
from bot.cards import starting as cards
from bot.commands import panel
from bot.commands.inputs import Name
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Count


@control
async def start_page(ctx: Context, page: Count) -> None:
    await ctx.reply.update(cards.card(await ctx.read(starting.offered), page))


@control
async def start_as(ctx: Context, key: Count) -> None:
    chosen, note_id = await ctx.read(starting.picked, key)
    await ctx.reply.ask(cards.form(key, chosen, has_a_name=note_id is not None))


@control
async def start_named(ctx: Context, key: Count, *, name: Name) -> None:
    _, note_id = await ctx.read(starting.picked, key)
    entry = await ctx.change(starting.make, key, note_id, name)
    await ctx.show.entry(entry)
    await panel.table(ctx)
