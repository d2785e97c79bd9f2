"""The Discord client."""

import asyncio
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.boundary import Boundary
from bot.entropy import system_die
from bot.interaction import permissions, views
from bot.interaction.admission import Admission
from bot.interaction.channels import Channels
from bot.interaction.registry import CONTROLS
from bot.interaction.services import Services
from bot.store.database import Database
from bot.store.readers import Readers
from bot.tree import Descriptions, Tree
from bot.workers import Workers
from core.dice import Die
from core.text import one_line

log = logging.getLogger(__name__)

DRAIN_SECONDS = 6
_SYNC_SECONDS = 20


class Bot(discord.AutoShardedClient):
    """`database` has to be in the present format already."""

    def __init__(
        self, database: Path, workers: Workers, die: Die = system_die, servers: frozenset[int] = frozenset()
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.services = Services(
            Database(database), Readers(database), workers, die, Admission(servers), Channels(self)
        )
        self.boundary = Boundary(self.services)
        self.tree = Tree(self, self.boundary)
        self._shards_up: set[int] = set()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions.ASKED_FOR)

    @property
    def is_connected(self) -> bool:
        return len(self._shards_up) == self.shard_count

    async def setup_hook(self) -> None:
        await self.services.open()
        await self.tree.set_translator(Descriptions())
        await self.register_commands()

    async def register_commands(self) -> None:
        try:
            # discord.py would wait out a rate limit, which for commands can last a day.
            async with asyncio.timeout(_SYNC_SECONDS):
                self.services.command_ids.update((each.name, each.id) for each in await self.tree.sync())
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            log.warning(
                "The commands were not registered, and will be sent again: %s", one_line(repr(error))[:200]
            )

    async def close(self) -> None:
        await self.boundary.drain(DRAIN_SECONDS)
        await super().close()
        await self.services.close()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, selects and forms. Slash commands go through the tree."""
        data: Any = interaction.data or {}
        if "custom_id" not in data:
            return
        name, _, arguments = data["custom_id"].partition(":")
        handler = CONTROLS.get(name.partition(views.BEFORE_A_MARK)[0])
        fields = dict(_fields(data.get("components", [])))
        values = {**(handler.arguments_in(arguments) if handler else {}), **fields}
        if data.get("values"):
            values["choice"] = ",".join(data["values"])
        typed = (label["component"].get("value") or "" for label in data.get("components", []))
        await self.boundary.handle(interaction, handler, values, "\n".join(typed))


def _fields(labels: list[Any]) -> Iterator[tuple[str, str]]:
    inputs = (label["component"] for label in labels)
    return ((each["custom_id"], each.get("value") or ",".join(each.get("values") or ())) for each in inputs)
