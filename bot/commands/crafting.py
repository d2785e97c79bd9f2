"""Recipes and items' histories: what a GM defines, and how characters find it out."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import bags, lore, recipes
from bot.cards import bags as cards
from bot.cards import notices, prep
from bot.commands.bags import Carried, any_bag
from bot.commands.inputs import ActingAs, Name, Reference, Several, Story, Title, TypedScore
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.bag import Units
from core.limits import Id, Score
from core.reports import Suggestion


async def _partners(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(recipes.suggest_partners, typed, ctx.option("item") or "", ctx.option("who"))


async def _any_item(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(bags.suggest_anywhere, typed)


@slash("bag combine", "Make something that your character knows how to")
async def combine(
    ctx: Context,
    item: Carried,
    with_: Annotated[Several, Option("The other ingredients", _partners)],
    who: ActingAs = None,
) -> None:
    await ctx.reply.private(cards.changed(await ctx.change(recipes.combine, item, with_, who)))


@slash("bag study", "Look for an item's history; you get one try")
async def study(ctx: Context, item: Carried, who: ActingAs = None) -> None:
    await ctx.reply.private(cards.studied(await ctx.change(lore.study, item, who)))


@slash("prep recipe", "Define what some items combine into")
async def recipe(
    ctx: Context,
    ingredients: Annotated[Several, Option("2 herb, flask")],
    result: Annotated[Title, Option("What they make")],
    skill: Annotated[Name | None, Option("The skill that knows it; everyone does if left out")] = None,
    rank: Annotated[Score, Option("The rank in that skill that knows it; 1 if left out")] = 1,
    units: Annotated[Units, Option("The space that the result takes; 1 if left out")] = 1,
) -> None:
    report = await ctx.change(recipes.define, result, ingredients, skill or "", rank if skill else 0, units)
    await ctx.reply.private(prep.note(report, "Saved"))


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
    if text:
        report = await ctx.change(lore.write, item, who, text, skill, difficulty)
        await ctx.reply.private(prep.note(report, "Saved"))
    if retry:
        studied = await ctx.change(lore.allow_another_try, item, who)
        await ctx.reply.private(notices.said(f"Everyone may study {studied.name} again."))
    if not text and not retry:
        await ctx.reply.ask(prep.lore_form(await ctx.read(lore.draft, item, who, skill, difficulty)))


@control
async def save_lore(ctx: Context, item_id: Id, *, text: Story, skill: Name, difficulty: TypedScore) -> None:
    await write_lore(ctx, f"id:{item_id}", text, skill, difficulty)
