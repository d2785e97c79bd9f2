"""Preparing a roll and throwing it: Adjust… and Step in."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.actions import choosing, panel
from bot.actions.fights import blows
from bot.cards import choosing as cards
from bot.cards.panel import home
from bot.commands.inputs import Name, OptionalName
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.bank import Bank
from core.limits import Count, Id, Score, Signed
from core.records.choices import NO_SKILL, Choice, Prepared, Purpose
from core.records.log import EntryReport
from core.tweak import TweakRoll

_NUMBER = TypeAdapter[int](Signed)


async def show(ctx: Context, choice: Choice, *, in_place: bool = False) -> None:
    """Open the chooser, in a message of its own or in place of the one that was pressed."""
    card = cards.card(await ctx.read(choosing.prepare, choice))
    await (ctx.reply.update(card) if in_place else ctx.reply.private(card))


@control
async def choose(
    ctx: Context,
    purpose: Purpose,
    subject_id: Id,
    character_id: Id,
    part: str,
    target: Score,
    modifier: Signed,
    dice: Score,
    points: Score,
    name: OptionalName,
    *,
    choice: OptionalName = "",
) -> None:
    """`part` is the list that was used: skills, targets or modifiers, by its first letter."""
    chosen = Choice.on_a_control(
        purpose, subject_id, character_id, name, target, modifier, Bank(dice, points)
    )
    if choice and part == "t":
        chosen = replace(chosen, target=_NUMBER.validate_python(choice))
    elif choice and part == "m":
        chosen = replace(chosen, modifier=_NUMBER.validate_python(choice))
    elif choice:
        chosen = replace(chosen, name="" if (purpose, choice) == ("c", NO_SKILL) else choice, blessings=0)
    await show(ctx, chosen, in_place=True)


@control
async def throw(
    ctx: Context,
    purpose: Purpose,
    subject_id: Id,
    character_id: Id,
    mark: str,
    target: Score,
    modifier: Signed,
    dice: Score,
    points: Score,
    name: OptionalName,
) -> None:
    await _throw(
        ctx,
        Choice.on_a_control(purpose, subject_id, character_id, name, target, modifier, Bank(dice, points)),
        mark,
    )


async def _throw(ctx: Context, choice: Choice, mark: str) -> None:
    thrown = await ctx.change(choosing.throw, choice, mark)
    if isinstance(thrown, Prepared):
        await ctx.reply.update(cards.card(thrown))
    elif choice.purpose == "f":
        await ctx.reply.update(home.card(await ctx.read(panel.home)))
        await ctx.show.reply(thrown)
    else:
        await tell_of_the_answer(ctx, thrown)


async def tell_of_the_answer(ctx: Context, thrown: EntryReport) -> None:
    """The roll takes the place of the private card that prepared it, and goes on the card that it answers."""
    await ctx.reply.update(ctx.show.card(thrown))
    ctx.show.publish(thrown.entry.shown_on)
    if thrown.entry.is_waiting:
        await ctx.show.reply(thrown)


# The controls below are on old messages, from when each of the three had a chooser of its own.


@control
async def panel_adjust(
    ctx: Context,
    character_id: Id,
    part: str,
    target: Score,
    modifier: Signed,
    dice: Score,
    points: Score,
    name: Name,
    *,
    choice: OptionalName = "",
) -> None:
    await choose(ctx, "f", 0, character_id, part[:1], target, modifier, dice, points, name, choice=choice)


@control
async def weigh(ctx: Context, call_id: Id, character_id: Id, dice: Score, points: Score) -> None:
    await choose(ctx, "c", call_id, character_id, "", 0, 0, dice, points, "")


@control
async def spend(
    ctx: Context,
    call_id: Id,
    character_id: Id,
    dice: Score,
    points: Score,
    pool: Count | None = None,
    face: Count = 0,
) -> None:
    choice = Choice("c", call_id, character_id, spend=Bank(dice, points))
    now = await ctx.read(choosing.prepare, choice)
    is_as_shown = pool is None or (
        isinstance(now.roll, TweakRoll) and (now.roll.dice, now.roll.face_needed) == (pool, face)
    )
    await _throw(ctx, choice, now.mark if is_as_shown else "")


@control
async def blow_try(ctx: Context, blow_id: Id, row: str, *, choice: Name) -> None:
    """Step in from an old card. If conditions have moved the target that it showed, ask first."""
    state, character = await ctx.read(blows.ally, blow_id)
    is_no_skill = choice == "Unskilled" and not character.sheet.get(choice)
    now = await ctx.read(choosing.prepare, Choice("b", blow_id, 0, NO_SKILL if is_no_skill else choice))
    is_as_shown = isinstance(now.roll, TweakRoll) and now.roll.target == state.blow.target
    await _throw(ctx, now.choice, now.mark if is_as_shown else "")
