"""The finishing blow."""

from bot.actions import plans
from bot.actions.fights import blows, board
from bot.cards import blows as cards
from bot.commands import choosing
from bot.commands.inputs import Name, OptionalName, Paragraph, Remark, RollText
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id
from core.records.blows import Threat
from core.records.choices import Choice
from core.tweak import TweakRoll


@control(about="fight")
async def blow_offer(ctx: Context, fight_id: Id, row: str, *, choice: Id) -> None:
    await blow_weigh(ctx, fight_id, choice)


@control(about="fight")
async def blow_raise(ctx: Context, fight_id: Id, victim_id: Id) -> None:
    await blow_weigh(ctx, fight_id, victim_id)


@control
async def blow_weigh(
    ctx: Context, fight_id: Id, victim_id: Id, *, foe: OptionalName = "", dice: Remark = ""
) -> None:
    threat = await _weighed(ctx, fight_id, victim_id, foe, dice)

    async def go_on(answering: Context, number: int) -> None:
        if number:
            await _bring(answering, threat, threat.rolls[:number][-1])
        else:
            # The form may be closed again without being sent.
            ctx.services.asking.keep(ctx.caller.person.id, go_on, token)
            await answering.reply.ask(cards.form(threat))

    token = ctx.services.asking.keep(ctx.caller.person.id, go_on)
    await ctx.reply.private(cards.weighing(threat, token))


async def _weighed(ctx: Context, fight_id: int, victim_id: int, foe: str, dice: str) -> Threat:
    return await ctx.read(lambda turn: blows.weigh(turn, board.for_gm(turn, fight_id), victim_id, foe, dice))


async def _bring(ctx: Context, threat: Threat, roll: TweakRoll) -> None:
    await ctx.show.reply(
        await ctx.change(lambda turn: blows.bring(turn, board.for_gm(turn, threat.fight_id), threat, roll))
    )


@control(about="fight")
async def blow_bring(ctx: Context, fight_id: Id, victim_id: Id, *, foe: Name, dice: RollText) -> None:
    """Bring the blow at once. Only forms from an earlier version send this."""
    threat = await _weighed(ctx, fight_id, victim_id, foe, dice)
    await _bring(ctx, threat, threat.rolls[0])


@control(about="blow")
async def blow_step(ctx: Context, blow_id: Id) -> None:
    await choosing.show(ctx, Choice("b", blow_id, 0))


@control(about="blow")
async def blow_fall(ctx: Context, blow_id: Id) -> None:
    await ctx.show.update(await ctx.change(blows.let_fall, blow_id))


@control(about="blow")
async def blow_intervene(ctx: Context, blow_id: Id) -> None:
    await ctx.read(plans.require_point)
    await ctx.reply.ask(cards.plan_form())


@control
async def blow_plan(ctx: Context, *, plan: Paragraph) -> None:
    await ctx.show.reply(await ctx.change(plans.propose, plan))
