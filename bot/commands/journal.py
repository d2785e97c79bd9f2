"""What a character knows."""

from typing import Annotated

from bot.actions import journals
from bot.cards import journal as cards
from bot.commands.inputs import ActingAs, Search
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, Id


@slash("journal", "What your character knows, in private")
async def journal(
    ctx: Context, search: Annotated[Search, Option("Words to look for")] = "", who: ActingAs = None
) -> None:
    await ctx.reply.private(await ctx.read(lambda turn: cards.card(journals.journal(turn, who), 1, search)))


@control
async def journal_page(ctx: Context, character_id: Id, page: Count, search: Search) -> None:
    card = await ctx.read(lambda turn: cards.card(journals.journal_again(turn, character_id), page, search))
    await ctx.reply.update(card)


@control
async def read_entry(ctx: Context, character_id: Id, *, choice: Id) -> None:
    await ctx.reply.private(cards.entry(await ctx.read(journals.entry, character_id, choice)))
