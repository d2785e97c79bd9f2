"""The party's journal, and catching up."""

from dataclasses import replace
from typing import Annotated

import discord
from pydantic import StringConstraints

from bot.actions import party_journal, story
from bot.cards import notices
from bot.cards import party_journal as cards
from bot.cards import story as story_cards
from bot.commands.inputs import OwnNote, Search
from bot.interaction import people
from bot.interaction.context import Context
from bot.interaction.registry import control, on_a_message
from core.limits import Count, Id
from core.phrases import tr
from core.records.story import Section
from core.refusal import Refusal
from core.text import printable

IdAndName = Annotated[str, StringConstraints(pattern="^[0-9]{1,16}( .+)?$")]


@control
async def story_page(
    ctx: Context, section: Section, page: Count, search: Search = "", *, choice: Section | None = None
) -> None:
    await ctx.reply.update(
        await ctx.read(lambda turn: cards.card(party_journal.page(turn, choice or section, search, page)))
    )


@control
async def story_read(ctx: Context, section: Section, *, choice: IdAndName) -> None:
    own_id, _, name = choice.partition(" ")
    shown, may_change = await ctx.read(party_journal.one, section, int(own_id), name)
    await ctx.reply.private(cards.in_full(shown, may_change=may_change))


@control
async def story_search(ctx: Context) -> None:
    await ctx.reply.ask(cards.search_form())


@control
async def story_found(ctx: Context, *, search: Search = "") -> None:
    await story_page(ctx, "all", 1, search)


@control
async def story_write(ctx: Context) -> None:
    await ctx.reply.ask(cards.writing_form(is_private=await ctx.read(lambda turn: bool(turn.place))))


@control
async def story_written(ctx: Context, *, text: OwnNote) -> None:
    await ctx.change(party_journal.write, text)
    await story_page(ctx, "notes", 1, "")


@control
async def story_remove(ctx: Context, entry_id: Id) -> None:
    await ctx.change(party_journal.remove, entry_id)
    await ctx.reply.update(notices.said(tr("That is no longer in the party's journal.")))


@on_a_message("Add to the journal")
async def keep(ctx: Context, message: discord.Message) -> None:
    if message.flags.ephemeral:
        raise Refusal(tr("Only you can see that message, so it cannot go in the party's journal."))
    link = message.jump_url.partition("/channels/")[2]
    entry = await ctx.change(
        party_journal.keep, people.author(message), printable(message.clean_content), link
    )
    card = cards.in_full(entry, may_change=True)
    await ctx.reply.private(replace(card, lines=[tr("That is in the party's journal now."), *card.lines]))


@control
async def catch_up(ctx: Context, since: Id | None = None, up_to: Id = 0, page: Count = 1) -> None:
    """Show a page of what was missed. It all stays unread until the last page has been shown."""
    unread = await ctx.read(story.catch_up, since, up_to)
    card, is_the_last = story_cards.catching_up(unread, page)
    await ctx.reply.update(card)
    if is_the_last:
        await ctx.change(story.mark_as_read, unread.up_to)
