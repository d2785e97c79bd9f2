"""A GM's part of the panel."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.actions import panel as panels
from bot.actions import scenes
from bot.actions.fights import board
from bot.actions.rolls import Mode
from bot.actions.turn import Turn
from bot.cards import company as company_cards
from bot.cards import loot
from bot.cards.card import Form
from bot.cards.panel import gm as cards
from bot.cards.panel import home
from bot.commands import (
    calls,
    company,
    conditions,
    fights,
    outlines,
    party,
    peril,
    rolls,
    sessions,
    stage,
    undo,
)
from bot.commands import scenes as scene_commands
from bot.commands.answers import asking
from bot.commands.inputs import Name, Picked, Remark, game
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import limits
from core.limits import Score, Signed
from core.phrases import tr
from core.records.panel import Cast
from core.records.party import Peril
from core.refusal import Refusal
from core.rules import find_setting
from core.text import one_line

_FORMS: dict[str, Callable[[Cast], Form]] = {
    "check": cards.check,
    "screen": cards.screen,
    "peril": cards.peril,
    "reward": cards.reward,
    "condition": cards.condition,
    "experience": company_cards.experience_form,
    "rest": company_cards.rest_form,
    "loot": lambda cast: loot.form(cast.party.game),
}
_COMMANDS: dict[str, Callable[[Context], Awaitable[None]]] = {
    "undo": undo.list_changes,
    "party": lambda ctx: company.party_page(ctx, 1),
    "say": lambda ctx: stage.say(ctx, 0),
    "clocks": lambda ctx: stage.clock_page(ctx, 0, 1),
    "outline": outlines.import_outline,
    "begin": sessions.start,
    "end": sessions.end,
    "calm": lambda ctx: peril.set_peril(ctx, "off"),
}


@control
async def panel_gm(
    ctx: Context,
    what: Literal[
        "scene",
        "loot",
        "check",
        "screen",
        "fight",
        "peril",
        "reward",
        "condition",
        "undo",
        "npc",
        "settings",
        "invite",
        "begin",
        "end",
        "calm",
        "party",
        "experience",
        "rest",
        "more",
        "say",
        "clocks",
        "outline",
    ],
) -> None:
    cast = await ctx.read(panels.cast)
    if what in _FORMS:
        await ctx.reply.ask(_FORMS[what](cast))
    elif what in _COMMANDS:
        await _COMMANDS[what](ctx)
    elif what == "scene" and await ctx.read(scenes.has_any):
        await scene_commands.run(ctx)
    elif what == "scene":
        await outlines.import_outline(ctx)
    elif what == "settings":
        await ctx.reply.update(cards.settings(cast.party))
    elif what == "more":
        await ctx.reply.update(cards.more(cast.party))
    elif what == "invite":
        await ctx.reply.public(home.invitation())
    elif what == "npc":
        await ctx.reply.ask(home.sheet_form(cast.party.game, npc=True))
    elif await ctx.read(board.running):
        await fights.fight_board(ctx)
    else:
        await ctx.reply.ask(cards.fight(cast))


@control
async def panel_check(
    ctx: Context,
    *,
    skill: Remark = "",
    other: Remark = "",
    difficulty: Signed | Literal[""] = "",
    whom: Picked = "",
    stakes: Remark = "",
) -> None:
    has_targets = (await game(ctx)).has_targets
    if bool(skill) == bool(other):
        raise Refusal(tr("Choose a skill, or type another, but not both."))
    harder = (f"vs {difficulty}" if has_targets else f"{difficulty:+}") if difficulty else ""
    await calls.call(ctx, f"{skill or other} {harder}", stakes, whom or None)


@control
async def panel_screen(
    ctx: Context,
    *,
    mode: Mode,
    pool: Score,
    difficulty: Score | Literal[""] = "",
    npc: Remark = "",
    skill: Remark = "",
) -> None:
    played = await game(ctx)
    if bool(npc) != bool(skill):
        raise Refusal(tr("An NPC's roll takes both the NPC and the skill."))
    if not played.has_targets and skill and difficulty:
        raise Refusal(tr("An NPC's sheet gives the goal, so choose the NPC or a goal, not both."))
    difficulty = difficulty or ("" if played.has_targets or skill else cards.USUAL_GOAL)
    dice = skill or f"{pool}d{played.sides}"
    await rolls.gm_roll(
        ctx, dice + (f" {played.difficulty_word} {difficulty}" if difficulty else ""), mode, npc or None
    )


@control
async def panel_fight(
    ctx: Context,
    *,
    foe: Remark = "",
    count: Score = 0,
    foes: Picked = "",
    other: Remark = "",
    others: Score = 0,
) -> None:
    """`other` and `others` are on older forms."""
    lots = (f"{number or ''} {name}".strip() for name, number in ((foe, count), (other, others)) if name)
    if not (listed := ", ".join(filter(None, [*lots, one_line(foes)]))):
        raise Refusal(tr("Choose an NPC, or name some foes."), "3 Goblin")
    await asking(ctx, lambda ctx, answer: fights.fight(ctx, answer or listed))


@control
async def panel_peril(ctx: Context, *, state: Peril, whom: Remark = "", reason: Remark = "") -> None:
    await peril.set_peril(ctx, state, reason, whom or None)


@control
async def panel_reward(
    ctx: Context,
    *,
    reward: Annotated[str, StringConstraints(pattern="^(point|[0-9] [0-9])$")],
    whom: Remark = "",
    reason: Remark = "",
) -> None:
    if reward == "point":
        await peril.intervention(ctx, "grant")
    elif whom:
        await party.bonus(ctx, whom, int(reward[0]), int(reward[2]), reason)
    else:
        raise Refusal(tr("Choose whom the bonus is for."))


@control
async def panel_condition(
    ctx: Context,
    *,
    whom: Remark = "",
    name: Remark = "",
    penalty: Signed = 1,
    skills: Picked = "",
    cleared: Remark = "",
) -> None:
    if cleared and not name:
        await conditions.clear(ctx, *cleared.split(" ", 1))
    elif whom and name and not cleared:
        limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
        await conditions.add(ctx, whom, name, penalty, skills)
    else:
        raise Refusal(tr("Either choose who and name the condition, or choose one to clear."))


@control
async def panel_setting(ctx: Context, *, choice: Name) -> None:
    await ctx.read(Turn.require_gm)
    await ctx.reply.update(cards.values(find_setting(choice)))


@control
async def panel_set(ctx: Context, setting: Name, *, choice: Name) -> None:
    await party.change_rule(ctx, setting, choice)
    await ctx.reply.update(cards.settings(await ctx.read(lambda turn: turn.party)))
