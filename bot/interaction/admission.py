"""Which servers may use the bot."""

import asyncio
import time

import discord

from core.phrases import tr
from core.refusal import Refusal

_REMEMBERED_SECONDS = 10 * 60


class Admission:
    def __init__(self, servers: frozenset[int] = frozenset()) -> None:
        """With none listed, all are admitted."""
        self.servers = servers
        self._members: dict[int, bool] = {}
        self._since = 0.0

    async def require(self, interaction: discord.Interaction) -> None:
        if not self.servers or interaction.guild_id in self.servers:
            return
        if interaction.guild_id:
            raise Refusal(
                tr(
                    "This is a private bot, and this server is not on its list. "
                    "Whoever hosts me can add {guild_id} to ALLOWED_SERVERS.",
                    guild_id=interaction.guild_id,
                )
            )
        if not await self._is_a_member(interaction):
            raise Refusal(tr("This is a private bot. Only members of its servers can use it in a DM."))

    async def _is_a_member(self, interaction: discord.Interaction) -> bool:
        user_id, now = interaction.user.id, time.monotonic()
        if now - self._since > _REMEMBERED_SECONDS:
            self._members, self._since = {}, now
        if (known := self._members.get(user_id)) is None:
            guilds = filter(None, map(interaction.client.get_guild, self.servers))
            known = self._members[user_id] = any(
                await asyncio.gather(*(_is_in(each, user_id) for each in guilds))
            )
        return known


async def _is_in(guild: discord.Guild, user_id: int) -> bool:
    try:
        return bool(await guild.fetch_member(user_id))
    except discord.NotFound:
        return False
    except discord.HTTPException as error:
        raise Refusal(
            tr("Discord did not say whether you are in one of my servers. Please try again.")
        ) from error
