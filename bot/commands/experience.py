"""Spending experience."""

from bot.actions import experience, who
from bot.cards import experience as cards
from bot.commands.inputs import Name, Reference, game
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Count, Id


@control
async def improve(ctx: Context, character_id: Id) -> None:
    await ctx.reply.update(await ctx.read(lambda turn: cards.card(experience.prospects(turn, character_id))))


@control
async def improve_pick(ctx: Context, character_id: Id, mark: Count, row: str, *, choice: Reference) -> None:
    await _buy(ctx, character_id, mark, choice, is_new=False)


@control
async def improve_new(ctx: Context, character_id: Id, mark: Count) -> None:
    await ctx.read(who.controlled_by_id, character_id)
    await ctx.reply.ask(cards.new_skill_form(character_id, mark))


@control
async def improve_learn(ctx: Context, character_id: Id, mark: Count, *, name: Name) -> None:
    await _buy(ctx, character_id, mark, name, is_new=True)


async def _buy(ctx: Context, character_id: int, mark: int, name: str, *, is_new: bool) -> None:
    try:
        entry = await ctx.change(experience.improve, character_id, mark, name, is_new=is_new)
    except experience.NaturalSkill as free:
        await ctx.reply.private(
            cards.for_nothing(free.cause, await ctx.read(experience.prospects, character_id))
        )
    else:
        await improve(ctx, character_id)
        await ctx.show.entry(entry, cards.bought(entry, await game(ctx)))
