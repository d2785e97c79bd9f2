"""The party: starting it, how it stands, and its rules, GMs and channels."""

from collections.abc import Sequence
from typing import Annotated

from annotated_types import Interval
from discord.app_commands import AppCommandChannel

from bot.actions import banks, channels, party, references
from bot.actions import experience as experiences
from bot.actions.turn import Turn
from bot.cards import experience as experience_cards
from bot.cards import log
from bot.cards import party as cards
from bot.cards.markup import small
from bot.cards.settings import values_of
from bot.commands.inputs import Member, Reference, Remark, Title, players_characters
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core import limits
from core.bank import Bank
from core.limits import BONUS_GIFT, Count
from core.records.log import Entry
from core.records.suggestions import Suggestion
from core.rules import System, find_setting, settings_of
from core.text import matches

Gift = Annotated[int, Interval(ge=-BONUS_GIFT, le=BONUS_GIFT)]


@slash("party start", "Name the party and choose its system; you become its GM")
async def start(
    ctx: Context,
    name: Annotated[Title, Option("The party's name")],
    system: Annotated[System, Option("Tweak rolls d10s high; victory rolls d20s low")],
) -> None:
    await found_a_party(ctx, name, system, "")


async def found_a_party(ctx: Context, name: str, system: System, language: str) -> None:
    arrived = await ctx.change(party.start, name, system, language)
    await ctx.reply.tell_all(arrived.to_tell, cards.started(arrived))


@slash("party status", "Banks, the intervention point and Dire Peril")
async def status(ctx: Context) -> None:
    await ctx.reply.private(await ctx.read(lambda turn: cards.status(party.status(turn))))


@control
async def status_page(ctx: Context, page: Count) -> None:
    await ctx.reply.update(await ctx.read(lambda turn: cards.status(party.status(turn), page)))


@slash("party rules", "Each setting, with its value and meaning")
async def rules(ctx: Context) -> None:
    await ctx.reply.private(cards.rules(await ctx.read(party.current)))


async def _settings(ctx: Context, typed: str) -> Sequence[Suggestion]:
    settings = settings_of((await ctx.read(party.current)).system)
    return [Suggestion(setting.name, setting.name) for setting in settings if matches(typed, setting.name)]


async def _values(ctx: Context, typed: str) -> Sequence[Suggestion]:
    values = map(str, values_of(find_setting(ctx.option("setting") or "")))
    return [Suggestion(value, value) for value in values if matches(typed, value)]


@slash("gm rules", "Change a setting")
async def change_rule(
    ctx: Context,
    setting: Annotated[Reference, Option("/party rules explains each", _settings)],
    value: Annotated[Reference, Option("Its new value", _values)],
) -> None:
    await ctx.reply.public(log.announcement(await ctx.change(party.change_rule, setting, value)))


@slash("gm bonus", "Give or take bonus dice, points or experience")
async def bonus(
    ctx: Context,
    who: Annotated[
        Reference,
        Option("A character or an @mention; for experience, several or everyone", players_characters),
    ],
    dice: Annotated[Gift, Option("Dice to give; negative takes")] = 0,
    points: Annotated[Gift, Option("Points to give; negative takes")] = 0,
    reason: Annotated[Remark, Option("What it is for")] = "",
    experience: Annotated[limits.Experience, Option("Experience to give; negative takes")] = 0,
) -> None:
    def give(turn: Turn) -> tuple[tuple[Entry, Bank] | None, Entry | None]:
        is_a_bonus = dice or points or not experience
        bonus = banks.give_bonus(turn, who, Bank(dice, points), reason) if is_a_bonus else None
        return bonus, experiences.give(turn, who, experience, reason) if experience else None

    given, trained = await ctx.change(give)
    if given:
        await ctx.show.entry(given[0], log.bonus(*given, reason))
    if trained:
        await tell_of_experience(ctx, trained)


async def tell_of_experience(ctx: Context, entry: Entry) -> None:
    await ctx.show.entry(entry, experience_cards.given(entry, await ctx.read(references.around, [entry])))


@slash("gm add", "Make somebody a GM of this party")
async def add_gm(ctx: Context, who: Annotated[Member, Option("The new GM")]) -> None:
    await ctx.reply.public(log.announcement(await ctx.change(party.add_gm, who)))


@slash("gm remove", "Remove a GM from this party")
async def remove_gm(
    ctx: Context,
    who: Annotated[Member, Option("The GM to remove")],
    confirm: Annotated[bool, Option("Needed to remove the last GM")] = False,
) -> None:
    await ctx.reply.public(log.announcement(await ctx.change(party.remove_gm, who, confirm)))


@slash("gm link", "Let another channel play in this party")
async def link(
    ctx: Context, channel: Annotated[AppCommandChannel, Option("A channel of this server")]
) -> None:
    entry, to_tell = await ctx.change(channels.link, str(channel.id))
    await ctx.reply.tell_all(to_tell, log.announcement(entry, small(cards.EARLIER_PLAY_KEPT())))


@slash("gm unlink", "Take a linked channel out of this party")
async def unlink(
    ctx: Context, channel: Annotated[AppCommandChannel | None, Option("This one if left out")] = None
) -> None:
    entry = await ctx.change(channels.unlink, str(channel.id) if channel else None)
    await ctx.reply.tell_all([str(channel.id)] if channel else (), log.announcement(entry))
