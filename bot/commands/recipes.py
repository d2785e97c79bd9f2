"""Recipes: a GM defines them, and characters who know them combine items."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import bags, recipes
from bot.cards import bags as cards
from bot.cards import notices
from bot.commands.bags import Carried
from bot.commands.inputs import ActingAs, Name, Paragraph, Title
from bot.commands.prep import show_saved
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.bag import Units
from core.limits import Id, Score
from core.phrases import tr
from core.records.suggestions import Suggestion


async def _partners(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(recipes.suggest_partners, typed, ctx.option("item") or "", ctx.option("who"))


@slash("bag combine", "Make something that your character knows how to")
async def combine(
    ctx: Context,
    item: Carried,
    with_: Annotated[Paragraph, Option("The other ingredients", _partners)],
    who: ActingAs = None,
) -> None:
    made = await ctx.change(recipes.combine, item, with_, who)
    await ctx.reply.private(cards.changed(await ctx.read(bags.afterwards, made)))


@slash("prep recipe", "Define what some items combine into")
async def recipe(
    ctx: Context,
    ingredients: Annotated[Paragraph, Option("2 herbs, flask")],
    result: Annotated[Title, Option("What they make")],
    skill: Annotated[Name | None, Option("The skill that knows it; everyone does if left out")] = None,
    rank: Annotated[Score, Option("The rank in that skill that knows it; 1 if left out")] = 1,
    units: Annotated[Units, Option("The space that the result takes; 1 if left out")] = 1,
) -> None:
    report = await ctx.change(recipes.define, result, ingredients, skill or "", rank if skill else 0, units)
    await show_saved(ctx, await ctx.read(recipes.with_a_warning, report))


@control
async def teach(ctx: Context, recipe_id: Id) -> None:
    titles = ", ".join(each.title for each in await ctx.change(recipes.teach, recipe_id))
    await ctx.reply.private(notices.said(tr("Whoever has the skill now knows: {titles}.", titles=titles)))
