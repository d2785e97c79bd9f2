"""Victory contests."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import contests
from bot.cards import contests as cards
from bot.commands.inputs import (
    ActingAs,
    OptionalScore,
    Reference,
    RollText,
    TypedScore,
    previewed_rolls,
)
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Id
from core.records.suggestions import Suggestion


async def _defenders(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(contests.suggest_defenders, typed)


@slash("contest", "Attack somebody, in the victory system")
async def contest(
    ctx: Context,
    attack: Annotated[RollText, Option("dex+shoot, or 6+5", previewed_rolls)],
    defender: Annotated[Reference, Option("A character, an @mention, or any name", _defenders)],
    defence: Annotated[RollText | None, Option("What they would roll; Dodge if left out")] = None,
    who: ActingAs = None,
) -> None:
    await ctx.show.reply(await ctx.change(contests.start, attack, defender, defence, who))


@control(about="contest")
async def defend(ctx: Context, contest_id: Id) -> None:
    try:
        report = await ctx.change(contests.defend, contest_id, None)
    except contests.NoUsableDefence:
        asked = await ctx.read(contests.awaiting_defence, contest_id)
        await ctx.reply.ask(cards.defence_form(asked, is_lacking=True))
    else:
        await ctx.show.update(report)


@control(about="contest")
async def always_defend(ctx: Context, contest_id: Id) -> None:
    await ctx.show.update(await ctx.change(contests.always_defend, contest_id))


@control(about="contest")
async def contest_details(ctx: Context, contest_id: Id) -> None:
    await ctx.reply.private(cards.details(await ctx.read(contests.seen, contest_id)))


@control(about="contest")
async def defend_other(ctx: Context, contest_id: Id) -> None:
    await ctx.reply.ask(cards.defence_form(await ctx.read(contests.awaiting_defence, contest_id)))


@control(about="contest")
async def defend_with(ctx: Context, contest_id: Id, *, dice: RollText) -> None:
    await ctx.show.update(await ctx.change(contests.defend, contest_id, dice))


@control(about="contest")
async def no_defence(ctx: Context, contest_id: Id) -> None:
    await ctx.show.update(await ctx.change(contests.decline, contest_id))


@control(about="contest")
async def damage(ctx: Context, contest_id: Id) -> None:
    await ctx.reply.ask(cards.damage_form(await ctx.read(contests.awaiting_damage, contest_id)))


@control(about="contest")
async def roll_damage(
    ctx: Context, contest_id: Id, *, weapon: TypedScore, armour: OptionalScore = None
) -> None:
    await ctx.show.update(await ctx.change(contests.roll_damage, contest_id, weapon, armour))
