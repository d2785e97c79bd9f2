"""The GM's private controls of a fight."""

from bot.actions import undo as undoing
from bot.actions.fights import board, ending, roster
from bot.actions.turn import Turn
from bot.cards import undo as undo_cards
from bot.cards.fights import panels, spoils
from bot.commands.inputs import Paragraph, Ticked, TypedScore, numbers_in
from bot.commands.undo import undone
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import gate
from core.edges import Edge
from core.limits import Id, Signed
from core.phrases import tr
from core.records.fights import FightReport


@control(about="fight")
async def fight_gm(ctx: Context, fight_id: Id) -> None:
    await ctx.reply.private(panels.controls(await ctx.read(board.for_gm, fight_id)))


@control
async def fight_back(ctx: Context, fight_id: Id) -> None:
    await ctx.reply.update(panels.controls(await ctx.read(board.for_gm, fight_id)))


@control
async def fight_pick(ctx: Context, fight_id: Id, row: str = "", *, choice: Id) -> None:
    await ctx.reply.update(panels.fighter(*await ctx.read(roster.one, fight_id, choice)))


async def _changed(ctx: Context, report: FightReport, character_id: int | None = None) -> None:
    """The GM stays with one fighter, or goes back to them all. The table sees the change."""
    standing = report.of(character_id)
    await ctx.reply.update(panels.fighter(report, standing) if standing else panels.controls(report))
    ctx.show.publish(report.fight.newest_card)


@control
async def fight_add(ctx: Context, fight_id: Id) -> None:
    await ctx.read(board.for_gm, fight_id)
    await ctx.reply.ask(panels.foes_form(fight_id))


@control
async def fight_added(ctx: Context, fight_id: Id, *, foes: Paragraph) -> None:
    await _changed(ctx, await ctx.change(roster.add_foes, fight_id, gate.chosen(foes)))


@control
async def fight_move(ctx: Context, fight_id: Id, character_id: Id, by: Signed) -> None:
    await _changed(ctx, await ctx.change(roster.move, fight_id, character_id, by), character_id)


@control
async def fight_remove(ctx: Context, fight_id: Id, character_id: Id) -> None:
    await _changed(ctx, await ctx.change(roster.remove, fight_id, character_id))


@control
async def fight_edge(ctx: Context, fight_id: Id, character_id: Id, edge: Edge, held: bool) -> None:
    await _changed(ctx, await ctx.change(roster.switch_edge, fight_id, character_id, edge, held))


@control
async def fight_wounds(ctx: Context, fight_id: Id, character_id: Id, hurting: bool) -> None:
    _, standing = await ctx.read(roster.one, fight_id, character_id)
    await ctx.reply.ask(panels.wounds_form(fight_id, standing, hurting))


@control
async def fight_hurt(
    ctx: Context, fight_id: Id, character_id: Id, hurting: bool, *, wounds: TypedScore
) -> None:
    report = await ctx.change(roster.hurt, fight_id, character_id, wounds if hurting else -wounds)
    await _changed(ctx, report, character_id)


@control
async def fight_end(ctx: Context, fight_id: Id) -> None:
    report = await ctx.change(ending.end, fight_id)
    card = spoils.card(await ctx.read(ending.spoils, fight_id))
    if ctx.reply.pressed_in_private:
        await ctx.reply.update(card)
        await ctx.show.move_down(report)
    else:
        await ctx.show.apart(card, report)


@control
async def fight_resume(ctx: Context, entry_id: Id) -> None:
    await ctx.read(Turn.require_gm)
    await ctx.reply.update(undo_cards.reversal(await undone(ctx, undoing.undo, entry_id)))
    await ctx.show.move_down(await ctx.change(roster.show))


@control
async def fight_loot(ctx: Context, fight_id: Id, *, choice: Ticked) -> None:
    offered = await ctx.change(ending.offer, fight_id, numbers_in(choice))
    await ctx.reply.update(spoils.card(await ctx.read(ending.spoils, fight_id)))
    await ctx.show.move_down(offered)


@control
async def fight_keep(ctx: Context, fight_id: Id, character_id: Id) -> None:
    npc = await ctx.change(ending.keep, fight_id, character_id)
    await ctx.reply.update(
        spoils.card(
            await ctx.read(ending.spoils, fight_id), tr("{name} is one of your NPCs now.", name=npc.name)
        )
    )
