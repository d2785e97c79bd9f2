"""Conditions."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import conditions
from bot.cards import conditions as cards
from bot.commands.inputs import Anyone, Name, Remark
from bot.interaction.context import Context
from bot.interaction.registry import Option, slash
from core.limits import Signed
from core.records.suggestions import Suggestion


@slash("gm condition add", "Give a character a condition")
async def add(
    ctx: Context,
    who: Anyone,
    name: Annotated[Name, Option("Wounded shoulder")],
    penalty: Annotated[Signed, Option("1 if left out; a negative one is an edge, which helps")] = 1,
    skills: Annotated[Remark, Option("climb swim, dex, combat, or all but climb; all if left out")] = "",
) -> None:
    report = await ctx.change(conditions.add, who, name, penalty, skills)
    await ctx.show.entry(report.entry, cards.added(report))


async def _held(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(conditions.suggest, typed, ctx.option("who"))


@slash("gm condition clear", "Clear a character's condition")
async def clear(
    ctx: Context, who: Anyone, name: Annotated[Name | None, Option("The condition, or all", _held)] = None
) -> None:
    await ctx.show.entry(await ctx.change(conditions.clear, who, name))
