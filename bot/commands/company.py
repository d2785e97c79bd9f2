"""The GM's Party."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from bot.actions import company, deaths, experience, health
from bot.actions import panel as panels
from bot.actions.turn import Turn
from bot.cards import company as cards
from bot.cards import log
from bot.cards.markup import small
from bot.cards.panel import gm
from bot.commands import party
from bot.commands.inputs import OptionalName, OptionalScore, Picked, Remark, TypedScore
from bot.interaction import people
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import limits, tracks
from core.limits import Count, DiscordId, Id
from core.phrases import tr
from core.records.log import Entry
from core.refusal import Refusal
from core.text import fold

TypedExperience = Annotated[limits.Experience, BeforeValidator(fold)]
_FORMS = {"experience": cards.experience_form, "reward": gm.reward, "condition": gm.condition}


@control
async def party_page(ctx: Context, page: Count) -> None:
    await ctx.reply.update(cards.card(await ctx.read(company.at_a_glance, page)))


@control
async def party_pick(ctx: Context, *, choice: Id) -> None:
    await ctx.reply.update(cards.member(await ctx.read(company.one, choice)))


@control
async def party_do(
    ctx: Context,
    character_id: Id,
    doing: Literal[
        "experience", "reward", "condition", "hurt", "heal", "away", "back", "dying", "dead", "revive"
    ],
) -> None:
    shown = await ctx.read(company.one, character_id)
    character = shown.members[0].character
    if character.dead and doing != "revive":
        raise Refusal(character.why_gone)
    if doing in _FORMS:
        await ctx.reply.ask(_FORMS[doing](await ctx.read(panels.cast, character_id), character_id))
    elif doing in ("hurt", "heal"):
        await ctx.reply.ask(cards.wounds_form(character, doing == "hurt"))
    elif doing == "dying":
        await ctx.reply.update(cards.confirm_death(character, shown.party))
    elif doing == "dead":
        await _tell(
            ctx, await ctx.change(deaths.declare, character_id), tr("What they carried is in the stash.")
        )
    elif doing == "revive":
        entry = await ctx.change(deaths.bring_back, character_id)
        await _tell(ctx, entry, tr("They have back whatever of theirs was still in the stash."))
    else:
        await _tell(ctx, await ctx.change(company.set_away, character_id, doing == "away"))


@control
async def party_rename(ctx: Context, character_id: Id, token: str, *, name: OptionalName = "") -> None:
    """Ask for a dead character's new name, and then go on with whatever was bringing them back."""
    await ctx.read(Turn.require_gm)
    if not name:
        await ctx.reply.ask(cards.name_form(character_id, token))
        return
    ctx.services.asking.require(ctx.caller.person.id, token)
    await ctx.change(deaths.rename, character_id, name)
    await ctx.services.asking.take(ctx.caller.person.id, token)(ctx, 0)


@control
async def party_hurt(ctx: Context, character_id: Id, hurting: bool, *, wounds: TypedScore) -> None:
    await _tell(ctx, await ctx.change(health.hurt, character_id, wounds if hurting else -wounds))


@control
async def party_hand(ctx: Context, character_id: Id, *, choice: DiscordId) -> None:
    await ctx.read(company.one, character_id)
    if not (receiver := (await people.mentioned(ctx.interaction, [f"<@{choice}>"])).get(choice)):
        raise Refusal(tr("Choose a person who is in this server."))
    await _tell(ctx, await ctx.change(company.hand_over, character_id, receiver))


@control
async def party_experience(
    ctx: Context, *, amount: TypedExperience, whom: Picked = "", reason: Remark = ""
) -> None:
    await party.tell_of_experience(ctx, await ctx.change(experience.give, whom, amount, reason))


@control
async def party_rest(
    ctx: Context, *, amount: OptionalScore = None, cleared: Picked = "", withheld: Remark = ""
) -> None:
    restored = [track for track in tracks.TRACKS if track not in withheld.split(",")]
    entry, before = await ctx.change(health.rest, restored, cleared.split(","), amount)
    card = await ctx.read(lambda turn: cards.rested(health.after_a_rest(turn, entry, before)))
    await party_page(ctx, 1)
    await ctx.show.entry(entry, card)


async def _tell(ctx: Context, entry: Entry, more: str = "") -> None:
    await party_page(ctx, 1)
    await ctx.show.entry(entry, log.announcement(entry, small(more)))
