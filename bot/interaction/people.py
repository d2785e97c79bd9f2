"""Discord's users and channels, as the actions know them."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot import languages
from bot.actions.turn import Caller
from bot.actions.who import MENTION
from bot.interaction import permissions
from core import limits
from core.phrases import tr
from core.records.party import Person
from core.refusal import Refusal
from core.text import fold, one_line

_SEARCH_SECONDS = 1
_MOST_SEARCHED = 25


def person(user: discord.abc.User) -> Person:
    if user.bot:
        raise Refusal(tr("{display_name} is a bot. Choose a person.", display_name=user.display_name))
    return _named(user)


def author(message: discord.Message) -> Person:
    """Who wrote a message. It may be a bot, since some tables speak through one."""
    return _named(message.author)


def _named(user: discord.abc.User) -> Person:
    return Person(str(user.id), (one_line(user.display_name) or user.name)[: limits.NAME_LENGTH])


def caller(interaction: discord.Interaction) -> Caller:
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        str(interaction.id),
        person(interaction.user),
        str(interaction.channel_id),
        parent_id=str(thread.parent_id) if thread else None,
        in_private_thread=permissions.in_private_thread(interaction),
        # A DM is its one person's.
        manages_server=interaction.permissions.manage_guild or not interaction.guild_id,
        language=languages.nearest(interaction.locale.value),
    )


async def mentioned(interaction: discord.Interaction, values: Iterable[object]) -> dict[str, Person]:
    """The members that text options @mention. Without a privileged intent, each has to be fetched."""
    ids = {user_id for value in values if isinstance(value, str) for user_id in MENTION.findall(value)}
    if not ids or not (guild := interaction.guild):
        return {}
    limits.at_most(len(ids), limits.CALLED_CHARACTERS, "The limit is {most:,} @mentions a command.")
    members = await asyncio.gather(*(_member(guild, int(user_id)) for user_id in ids))
    return {str(each.id): person(each) for each in members if each and not each.bot}


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    with suppress(discord.HTTPException):
        return await guild.fetch_member(user_id)
    return None


async def called(interaction: discord.Interaction, name: str) -> Person | None:
    """The one member with this name. A search by name needs no privileged intent."""
    if not interaction.guild or not name:
        return None
    try:
        async with asyncio.timeout(_SEARCH_SECONDS):
            begun = await interaction.guild.query_members(name, limit=_MOST_SEARCHED, cache=False)
    except TimeoutError:
        return None
    fits = [
        each for each in begun if not each.bot and fold(name) in (fold(each.display_name), fold(each.name))
    ]
    return person(fits[0]) if len(fits) == 1 else None
