"""Items' histories: a GM writes them, and characters study them."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import bags, lore
from bot.cards import bags as cards
from bot.cards import notices, prep
from bot.cards.card import if_changed
from bot.commands.bags import Carried, any_bag
from bot.commands.inputs import ActingAs, Name, Reference, Story, TypedScore
from bot.commands.prep import show_saved
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Id, Score
from core.phrases import tr
from core.records.suggestions import Suggestion


async def _any_item(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_anywhere, typed)


@slash("bag study", "Look for an item's history; you get one try")
async def study(ctx: Context, item: Carried, who: ActingAs = None) -> None:
    await ctx.reply.private(cards.studied(await ctx.change(lore.study, item, who)))


@slash("prep lore", "Give one item a hidden history")
async def write_lore(
    ctx: Context,
    item: Annotated[Reference, Option("An item in any bag", _any_item)],
    text: Annotated[Story | None, Option("Its history; leave out for a form")] = None,
    skill: Annotated[Name | None, Option("What studying rolls; Arcana if left out")] = None,
    difficulty: Annotated[Score | None, Option("The tweak target, or the victory penalty")] = None,
    who: Annotated[Reference | None, Option("Whose bag it is in, if several have one", any_bag)] = None,
    retry: Annotated[bool, Option("Let everyone study it again")] = False,
) -> None:
    drafted = await ctx.read(lore.draft, item, who, skill, difficulty)
    # Finding an item by name goes through every bag, which is too long for a change.
    found = f"id:{drafted.item_id}"
    if text or (drafted.text and (skill or difficulty is not None)):
        if drafted.text:
            await ctx.read(bags.find_anywhere, item, who, "item")
        await show_saved(ctx, await ctx.change(lore.write, found, text, skill, difficulty))
    elif not retry:
        await ctx.reply.ask(prep.lore_form(drafted))
    if retry:
        studied = await ctx.change(lore.allow_another_try, found)
        await ctx.reply.private(notices.said(tr("Everyone may study {name} again.", name=studied.name)))


@control
async def save_lore(
    ctx: Context, item_id: Id, shown: str = "", *, text: Story, skill: Name, difficulty: TypedScore
) -> None:
    changes = if_changed(text, shown, 0), if_changed(skill, shown, 1), if_changed(difficulty, shown, 2)
    await show_saved(ctx, await ctx.change(lore.write, f"id:{item_id}", *changes))
