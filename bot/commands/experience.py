"""Spending experience."""

from bot.actions import experience, who
from bot.cards import experience as cards
from bot.commands.inputs import Name, Reference
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Count, Id
from core.records.log import Entry


@control
async def improve(ctx: Context, character_id: Id) -> None:
    await ctx.reply.update(await ctx.read(lambda turn: cards.card(experience.prospects(turn, character_id))))


@control
async def improve_pick(ctx: Context, character_id: Id, mark: Count, row: str, *, choice: Reference) -> None:
    await _bought(
        ctx, character_id, await ctx.change(experience.improve, character_id, mark, choice, is_new=False)
    )


@control
async def improve_new(ctx: Context, character_id: Id, mark: Count) -> None:
    await ctx.read(who.controlled_by_id, character_id)
    await ctx.reply.ask(cards.new_skill_form(character_id, mark))


@control
async def improve_learn(ctx: Context, character_id: Id, mark: Count, *, name: Name) -> None:
    await _bought(
        ctx, character_id, await ctx.change(experience.improve, character_id, mark, name, is_new=True)
    )


async def _bought(ctx: Context, character_id: int, entry: Entry) -> None:
    await improve(ctx, character_id)
    await ctx.show.entry(entry, cards.bought(entry))
