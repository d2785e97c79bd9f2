"""Characters' and NPCs' sheets."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

import discord
from pydantic import StringConstraints

from bot.actions import party, sheets, starting
from bot.actions.sheets import Subject
from bot.actions.who import dead_of
from bot.cards import sheets as cards
from bot.commands import bags
from bot.commands.answers import asking
from bot.commands.inputs import About, ActingAs, Name, Reference, SheetText, game, players_characters
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, DiscordId, Id
from core.phrases import tr
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text import check_size, read_sheet, text_of
from core.sheet_text.orders import ask_if_an_order

Traits = Annotated[SheetText | None, Option("dex 6, shoot 5 (dex), climb 4; leave out for a form")]
Counts = Annotated[str, StringConstraints(pattern="^([0-9]{1,2} ?){0,3}$")]
SheetFile = Annotated[discord.Attachment | None, Option("The sheet as text, Markdown, CSV or TSV")]


async def _own(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(sheets.suggest_own, typed)


async def _npcs(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(sheets.suggest_npcs, typed)


@slash("sheet set", "Paste, upload or edit your sheet")
async def set_sheet(
    ctx: Context,
    traits: Traits = None,
    name: Annotated[Reference | None, Option("The character; a new name starts a new one")] = None,
    file: SheetFile = None,
    who: Annotated[Reference | None, Option("For a GM: whose sheet it is", players_characters)] = None,
) -> None:
    await _edit(ctx, Subject(name, whose=who), traits, file)


@slash("gm npc", "Keep an NPC's sheet, which players cannot open")
async def npc(
    ctx: Context,
    name: Annotated[Reference, Option("The NPC", _npcs)],
    traits: Traits = None,
    file: SheetFile = None,
) -> None:
    await _edit(ctx, Subject(name, npc=True), traits, file)


async def _edit(
    ctx: Context,
    subject: Subject,
    text: str | None,
    file: discord.Attachment | None = None,
    shown: Sheet | None = None,
) -> None:
    if text and file:
        raise Refusal(tr("Give the sheet as text or as a file, not both."))
    character, stored = await ctx.read(sheets.draft, subject)
    if file:
        check_size(file.size)
        with ctx.heavy():
            edit = await ctx.in_worker(
                read_sheet,
                text_of(await ctx.download(file)),
                character.sheet,
                character.name,
                is_typed_anew=True,
            )
    elif text:
        if (await game(ctx)).has_tracks:
            ask_if_an_order(text, character.sheet)
        edit = await asyncio.to_thread(
            read_sheet,
            text,
            character.sheet if shown is None else shown,
            character.name,
            is_typed_anew=shown is None,
        )
    else:
        await ctx.reply.ask(cards.form(character, stored, await game(ctx)))
        return
    await ctx.reply.private(cards.changed(await ctx.change(sheets.edit_sheet, subject, edit, shown)))


@control
async def save_sheet(
    ctx: Context, character_id: Id, mark: Count, counts: Counts = "", *, traits: SheetText
) -> None:
    """Save the sheet's form. `mark` and `counts` say what it showed; one that showed nothing only adds."""
    subject = await ctx.read(sheets.by_button, character_id)
    spent = [int(each) for each in counts.split()]
    shown = await ctx.read(sheets.as_shown, character_id, mark, spent) if mark else None
    await _edit(ctx, subject, traits, shown=shown)


@control
async def first_sheet(
    ctx: Context, owner: DiscordId | Literal["npc"], name: Name, *, traits: SheetText
) -> None:
    whose = None if owner in ("npc", ctx.caller.person.id) else f"<@{owner}>"
    await _edit(ctx, Subject(f'"{name}"' if '"' not in name else name, owner == "npc", whose), traits)


@control
async def new_sheet(ctx: Context, npc: bool, name: Name, *, traits: SheetText) -> None:
    """On forms that were open before `first_sheet` took its place."""
    await first_sheet(ctx, "npc" if npc else ctx.caller.person.id, name, traits=traits)


@control
async def fill_sheet(ctx: Context, character_id: Id) -> None:
    await ctx.reply.update(cards.changed(await ctx.change(sheets.fill_in, character_id)))


@slash("sheet show", "A character's sheet, bank and conditions")
async def show(ctx: Context, who: About = None) -> None:
    table, report = await ctx.read(party.describe_named, who)
    card = cards.card(table, report)
    if ctx.interaction.message and not report.character.dead:
        others = await ctx.read(sheets.others_to_play, report.character.id)
        card = replace(
            card,
            rows=[
                *card.rows,
                *cards.own_rows(report.character, others, await ctx.read(dead_of, ctx.caller.person.id)),
            ],
        )
    await ctx.reply.private(card)


@control
async def sheet_of_the_dead(ctx: Context, character_id: Id, *, choice: Id = 0) -> None:
    await ctx.reply.private(cards.card(*await ctx.read(party.describe_again, choice or character_id)))


@control
async def sheet_switch(ctx: Context, *, choice: Id) -> None:
    await ctx.reply.update(cards.in_use(await ctx.change(sheets.use, f"id:{choice}")))


@control
async def sheet_unpack(ctx: Context, character_id: Id) -> None:
    async def attempt(ctx: Context, listed: str | None) -> None:
        await bags.tell(ctx, await ctx.change(starting.unpack, character_id, listed))

    await asking(ctx, attempt)


@control
async def sheet_page(ctx: Context, character_id: Id, page: Count) -> None:
    await ctx.reply.update(cards.card(*await ctx.read(party.describe_again, character_id), page))


@slash("sheet use", "Choose which of your characters you play")
async def use(ctx: Context, name: Annotated[Reference, Option("One of your characters", _own)]) -> None:
    await ctx.reply.private(cards.in_use(await ctx.change(sheets.use, name)))


@slash("sheet rename", "Rename your character")
async def rename(ctx: Context, name: Annotated[Name, Option("The new name")], who: ActingAs = None) -> None:
    await ctx.show.entry(await ctx.change(sheets.rename, name, who))


@slash("sheet retire", "Retire your character; /sheet use brings them back")
async def retire(ctx: Context, who: ActingAs = None) -> None:
    await ctx.show.entry(await ctx.change(sheets.retire, who))
