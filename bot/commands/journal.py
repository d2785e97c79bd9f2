"""What a character knows."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import journals, who
from bot.actions.turn import Turn
from bot.cards import journal as cards
from bot.cards.card import Card
from bot.commands.inputs import OwnNote, Reference, Search
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, Id
from core.records.journals import Journal
from core.records.suggestions import Suggestion


async def _keepers(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return who.suggest(await ctx.read(journals.keepers), typed)


Whose = Annotated[Reference | None, Option("Another character of yours; for a GM, any", _keepers)]


@slash("journal", "What your character knows, in private")
async def journal(
    ctx: Context, search: Annotated[Search, Option("Words to look for")] = "", who: Whose = None
) -> None:
    def opened(turn: Turn) -> tuple[Journal, Card]:
        report = journals.journal(turn, who)
        return report, cards.card(report, 1, search)

    report, card = await ctx.read(opened)
    await ctx.reply.private(card)
    if report.news and not search:
        await ctx.change(journals.mark_as_read, report.character.id)


@control
async def journal_page(ctx: Context, character_id: Id, page: Count, search: Search) -> None:
    card = await ctx.read(lambda turn: cards.card(journals.journal_again(turn, character_id), page, search))
    await ctx.reply.update(card)


@control
async def read_entry(ctx: Context, character_id: Id, *, choice: Id) -> None:
    shown = await ctx.read(journals.entry, character_id, choice)
    await ctx.reply.private(cards.own_note(shown) if shown.kind == "wrote" else cards.entry(shown))


@control
async def journal_write(ctx: Context, character_id: Id) -> None:
    await ctx.read(who.to_act_as, character_id)
    await ctx.reply.ask(cards.writing_form(character_id))


@control
async def journal_written(ctx: Context, character_id: Id, *, text: OwnNote) -> None:
    entry = await ctx.change(journals.write, character_id, text)
    await ctx.reply.update(cards.card(await ctx.read(journals.journal_again, character_id), 1, "", entry.id))
