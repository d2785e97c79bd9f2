"""/fight, and its board and panels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import StringConstraints, TypeAdapter

from bot.actions.fights import acting, board, roster
from bot.cards import groups as group_cards
from bot.cards import notices
from bot.cards.fights import panels
from bot.commands import groups
from bot.commands.inputs import ItemList, Name, Paragraph, Remark, Search, one_more
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core import gate, limits
from core.combat import Range
from core.edges import Stance
from core.gate import Public
from core.limits import Count, Id, Score
from core.records.campaign import SecondFight
from core.records.fights import PUNCH, Aim, FightReport
from core.records.suggestions import Suggestion

WeaponPlace = Annotated[int, Interval(ge=PUNCH, le=limits.WEAPONS)]
Manner = Annotated[str, StringConstraints(pattern=r"^(short|long|extreme)(\.all-out)?(\.mob)?$")]
_RANGE = TypeAdapter[Range](Range)
Declared = Annotated[int, Interval(ge=0, le=3)]
Target = Annotated[str, StringConstraints(pattern="^(all )?[0-9]{1,15}$")]


async def _foes(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(roster.suggest_foes, typed)


@slash("fight", "Start a fight, add to it, or bring its board down")
async def fight(
    ctx: Context,
    foes: Annotated[
        Paragraph | None, Option("Your NPCs, or any names: 3 Goblin, Captain as Masked woman", _foes)
    ] = None,
    who: Annotated[Paragraph | None, Option("Who fights them; everyone if left out", one_more)] = None,
) -> None:
    report = await ctx.change(roster.ask_for, gate.chosen(foes or ""), who)
    if isinstance(report, SecondFight):
        await _ask_about_the_first(ctx, gate.chosen(foes or ""), who, report)
    elif foes or who:
        # Anyone could read the foes' true names in the options of a public reply.
        await ctx.show.apart(panels.controls(report), report)
    else:
        await ctx.show.move_down(report)


async def _ask_about_the_first(ctx: Context, foes: Public, who: str | None, second: SecondFight) -> None:
    async def go_on(answering: Context, splits: int) -> None:
        if splits:
            entry, report = await answering.change(roster.bring_in_apart, foes, second)
            await answering.reply.private(panels.controls(report))
            await groups.tell(answering, entry)
        else:
            report = await answering.change(roster.bring_in, foes, who and second.named)
            await answering.reply.private(panels.controls(report))
        await answering.show.move_down(report)

    token = ctx.services.asking.keep(ctx.caller.person.id, go_on)
    await ctx.reply.private(group_cards.second_fight(second, token))


@control
async def fight_board(ctx: Context) -> None:
    await ctx.show.move_down(await ctx.change(roster.show))


@control(about="fight")
async def fight_attack(
    ctx: Context, fight_id: Id, step: Count, row: str, shown_id: Id = 0, *, choice: Target
) -> None:
    together, _, target = choice.rpartition(" ")
    seen = ctx.show.step_to_check(step)
    await ctx.show.reply(
        await ctx.change(acting.attack, fight_id, seen, shown_id, int(target), together=bool(together))
    )


@control(about="fight")
async def fight_skill(
    ctx: Context,
    fight_id: Id,
    step: Count,
    row: str,
    character_id: Id = 0,
    target: Score | None = None,
    *,
    choice: Name,
) -> None:
    """`target` is the one that the board showed. Without it, only an up-to-date board can be acted from."""
    seen = step if target is None else ctx.show.step_to_check(step)
    report = await ctx.change(acting.use_skill, fight_id, seen, choice, character_id or None, target)
    if character_id and ctx.reply.pressed_in_private:
        await fight_act_for(ctx, fight_id, character_id)
    await ctx.show.reply(report)


@control(about="fight")
async def fight_pass(ctx: Context, fight_id: Id, step: Count, shown_id: Id = 0) -> None:
    seen = ctx.show.step_to_check(step) if shown_id else step
    await _show_change(ctx, await ctx.change(board.pass_turn, fight_id, seen, shown_id))


@control(about="fight")
async def fight_target(ctx: Context, fight_id: Id, *, choice: Score) -> None:
    await _show_change(ctx, await ctx.change(roster.set_target, fight_id, choice))


async def _show_change(ctx: Context, report: FightReport) -> None:
    """Redraw the board that was pressed, and the fight's newest card."""
    if ctx.reply.pressed_in_private:
        await ctx.reply.update(ctx.show.card(report))
    else:
        await ctx.show.update(report)
    ctx.show.publish(report.fight.newest_card)


@control(about="fight")
async def fight_more(ctx: Context, fight_id: Id) -> None:
    await ctx.reply.private(
        panels.action(*await ctx.read(acting.options, fight_id, None), Aim(together=True))
    )


def _aim(weapon: int, manner: str, actions: int, modifier: str) -> Aim:
    """The aim that a control's id carries. A `weapon` of -1 is the one in hand."""
    far, *switches = manner.split(".")
    held = None if weapon == -1 else weapon
    return Aim(
        held, _RANGE.validate_python(far), actions or None, modifier, "all-out" in switches, "mob" in switches
    )


@control
async def aim(
    ctx: Context,
    fight_id: Id,
    step: Count,
    attacker_id: Id,
    part: Literal["w", "r", "a", "m", "t"],
    weapon: WeaponPlace,
    manner: Manner,
    actions: Declared,
    modifier: Search,
    *,
    choice: Search = "",
) -> None:
    """The weapon, range, actions or modifier is chosen anew. A switch, `t`, has its change in `manner`."""
    parts = {"w": weapon, "r": manner, "a": actions, "m": modifier}
    if part != "t":
        parts[part] = ".".join([choice, *manner.split(".")[1:]]) if part == "r" else choice
    chosen = _aim(
        *TypeAdapter(tuple[WeaponPlace, Manner, Declared, str]).validate_python(tuple(parts.values()))
    )
    if chosen.weapon is not None or chosen.actions:
        await ctx.change(acting.get_ready, fight_id, attacker_id, chosen)
    await ctx.reply.update(panels.action(*await ctx.read(acting.options, fight_id, attacker_id), chosen))


@control
async def aim_more(
    ctx: Context,
    fight_id: Id,
    step: Count,
    attacker_id: Id,
    part: str,
    weapon: WeaponPlace,
    manner: Manner,
    actions: Declared,
    modifier: Search,
) -> None:
    await ctx.read(acting.aiming, fight_id, attacker_id)
    await ctx.reply.ask(
        panels.modifier_form(fight_id, step, attacker_id, _aim(weapon, manner, actions, modifier))
    )


@control
async def aim_at(
    ctx: Context,
    fight_id: Id,
    step: Count,
    attacker_id: Id,
    row: str,
    weapon: WeaponPlace,
    manner: Manner,
    actions: Declared,
    modifier: Search,
    *,
    choice: Id,
) -> None:
    chosen = _aim(weapon, manner, actions, modifier)
    report = await ctx.change(acting.aimed_attack, fight_id, step, attacker_id, choice, chosen)
    await ctx.reply.update(
        panels.action(*await ctx.read(acting.options, fight_id, attacker_id), replace(chosen, all_out=False))
    )
    await ctx.show.reply(report)


@control
async def aim_split(
    ctx: Context,
    fight_id: Id,
    step: Count,
    attacker_id: Id,
    part: str,
    weapon: WeaponPlace,
    manner: Manner,
    actions: Declared,
    modifier: Search,
    *,
    shares: ItemList | None = None,
) -> None:
    """Without `shares`, it opens the form that asks for them."""
    chosen = _aim(weapon, manner, actions, modifier)
    if not shares:
        await ctx.reply.ask(panels.split_form(*await ctx.read(roster.one, fight_id, attacker_id), chosen))
        return
    volleys = await ctx.change(acting.split, fight_id, step, attacker_id, chosen, shares)
    await ctx.reply.update(notices.done())
    for volley in volleys:
        await ctx.show.reply(volley)


@control
async def fight_stance(
    ctx: Context, fight_id: Id, step: Count, character_id: Id, stance: Stance, together: bool
) -> None:
    report = await ctx.change(acting.take_stance, fight_id, step, character_id, stance, together=together)
    await ctx.reply.update(notices.done())
    await ctx.show.reply(report)


@control
async def stand(ctx: Context, fight_id: Id, character_id: Id) -> None:
    _, standing = await ctx.read(acting.aiming, fight_id, character_id)
    await ctx.reply.ask(panels.defence_form(fight_id, standing))


@control
async def stood(ctx: Context, fight_id: Id, character_id: Id, *, defence: Remark = "") -> None:
    await ctx.read(acting.aiming, fight_id, character_id)
    await ctx.change(acting.stand, character_id, defence)
    await fight_act_for(ctx, fight_id, character_id)


@control
async def fight_act_for(ctx: Context, fight_id: Id, character_id: Id) -> None:
    await ctx.reply.update(panels.action(*await ctx.read(acting.options, fight_id, character_id), Aim()))
