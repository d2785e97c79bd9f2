"""Characters' and NPCs' sheets."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import party, sheets
from bot.cards import sheets as cards
from bot.commands.inputs import About, ActingAs, Name, Reference, SheetText
from bot.commands.showing import announce
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, Id
from core.reports import Suggestion

Traits = Annotated[SheetText | None, Option("dex 6, shoot 5 (dex), climb 4; leave out for a form")]


async def _own(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(sheets.suggest_own, typed)


async def _npcs(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(sheets.suggest_npcs, typed)


@slash("sheet set", "Paste or edit your traits")
async def set_sheet(
    ctx: Context,
    traits: Traits = None,
    name: Annotated[Name | None, Option("The character; a new name starts a new one")] = None,
) -> None:
    await _edit(ctx, name, traits, npc=False)


@slash("gm npc", "Keep an NPC's sheet, which players cannot open")
async def npc(ctx: Context, name: Annotated[Name, Option("The NPC", _npcs)], traits: Traits = None) -> None:
    await _edit(ctx, name, traits, npc=True)


async def _edit(ctx: Context, name: str | None, traits: str | None, *, npc: bool) -> None:
    if traits:
        await ctx.reply.private(cards.changed(await ctx.change(sheets.set_traits, name, npc, traits)))
    else:
        await ctx.reply.ask(cards.form(*await ctx.read(sheets.for_form, name, npc)))


@control
async def save_sheet(ctx: Context, character_id: Id, shown: Count, *, traits: SheetText) -> None:
    await ctx.reply.private(
        cards.changed(await ctx.change(sheets.set_traits_of, character_id, traits, shown))
    )


@control
async def new_sheet(ctx: Context, npc: bool, name: Name, *, traits: SheetText) -> None:
    own_name = not npc and name == ctx.caller.person.name
    await _edit(ctx, None if own_name else name, traits, npc=npc)


@slash("sheet show", "A character's traits, bank and conditions")
async def show(ctx: Context, who: About = None) -> None:
    await ctx.reply.private(cards.card(*await ctx.read(party.describe_named, who)))


@control
async def sheet_page(ctx: Context, character_id: Id, page: Count) -> None:
    await ctx.reply.update(cards.card(*await ctx.read(party.describe_again, character_id), page))


@slash("sheet use", "Choose which of your characters you play")
async def use(ctx: Context, name: Annotated[Reference, Option("One of your characters", _own)]) -> None:
    await ctx.reply.private(cards.in_use(await ctx.change(sheets.use, name)))


@slash("sheet rename", "Rename your character")
async def rename(ctx: Context, name: Annotated[Name, Option("The new name")], who: ActingAs = None) -> None:
    await announce(ctx, await ctx.change(sheets.rename, name, who))


@slash("sheet retire", "Retire your character; /sheet use brings them back")
async def retire(ctx: Context, who: ActingAs = None) -> None:
    await announce(ctx, await ctx.change(sheets.retire, who))
