"""The controls at the end of a fight's newest card. Each does what the board's would."""

from typing import Literal

from pydantic import TypeAdapter

from bot.actions import subjects
from bot.actions.fights import acting, board, roster
from bot.actions.turn import found
from bot.commands import blows, fight_controls, fights
from bot.commands.inputs import OptionalName
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Count, Id, Score
from core.records.choices import NO_SKILL
from core.records.fights import FightReport
from core.records.subjects import Subject

Doing = Literal["attack", "mob", "pass", "skill", "target", "finish", "more", "board", "gm", "end"]
_NUMBER = TypeAdapter[int](Id)
_TARGET = TypeAdapter[int](Score)


@control(about="named")
async def fight_turn(
    ctx: Context,
    card_id: Id,
    kind: Literal["contest", "entry", "blow"],
    fight_id: Id,
    step: Count,
    shown: Id,
    doing: Doing,
    whom: Id,
    *,
    choice: OptionalName = "",
) -> None:
    """`shown` is the fighter whose turn the card showed or, in a fight without turns, its target."""
    match doing:
        case "attack" | "mob":
            target, seen = _NUMBER.validate_python(choice or whom), ctx.show.step_to_check(step)
            await ctx.read(acting.require_to_play, fight_id, shown)
            await ctx.show.reply(
                await ctx.change(acting.attack, fight_id, seen, shown, target, together=doing == "mob")
            )
        case "skill":
            await fights.fight_skill(ctx, fight_id, step, "", 0, shown, choice=choice or NO_SKILL)
        case "pass":
            passed = await ctx.change(board.pass_turn, fight_id, ctx.show.step_to_check(step), shown)
            await _redraw(ctx, Subject(kind, card_id), passed)
        case "target":
            moved = await ctx.change(roster.set_target, fight_id, _TARGET.validate_python(choice))
            await _redraw(ctx, Subject(kind, card_id), moved)
        case "finish":
            await blows.blow_weigh(ctx, fight_id, whom)
        case "more":
            await fights.fight_more(ctx, fight_id)
        case "board":
            await ctx.reply.private(ctx.show.card(await ctx.read(board.live, fight_id)))
        case "gm":
            await fight_controls.fight_gm(ctx, fight_id)
        case "end":
            await fight_controls.fight_end(ctx, fight_id)


async def _redraw(ctx: Context, pressed: Subject, state: FightReport) -> None:
    await ctx.show.update(found(await ctx.read(subjects.behind_control, pressed)))
    ctx.show.publish(state.fight.newest_card)
