"""What all interactions share."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeVar

from bot.interaction import bundling
from bot.interaction.admission import Admission
from bot.interaction.asking import Asking
from bot.interaction.channels import Channels
from bot.interaction.following import Following
from bot.interaction.heavy import HeavyUse
from bot.interaction.upkeep import Upkeep
from bot.store import bundles
from bot.store.database import Database, Work
from bot.store.readers import Readers
from bot.workers import Workers
from core.dice import Die

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    database: Database
    readers: Readers
    workers: Workers
    die: Die
    admission: Admission
    channels: Channels
    heavy_use: HeavyUse = field(default_factory=HeavyUse)
    asking: Asking = field(default_factory=Asking)
    upkeep: Upkeep = field(default_factory=Upkeep)
    # The language that is spoken, by a channel's id and a person's own language.
    languages: dict[tuple[str, str], str] = field(default_factory=dict)
    # Both by name, once Discord has them.
    dice_pictures: dict[str, str] = field(default_factory=dict)
    command_ids: dict[str, int] = field(default_factory=dict)

    @cached_property
    def following(self) -> Following:
        return Following(self.channels)

    async def read(self, channel_id: str, work: Work[T]) -> T:
        """Look at a party on a snapshot, in which no change is half made."""
        return await bundling.when_settled(self.database, partial(self.readers.read, channel_id, work))

    async def open(self) -> None:
        """Open the database, and settle any large change that the last stop cut short."""
        await self.database.open()
        # If the disk refuses, the party's next action finishes what is due, and the rest can wait.
        with suppress(sqlite3.Error):
            for party_id, bundle_id in await self.readers.read("", bundles.unsettled):
                await bundling.settle(self.database, party_id, bundle_id)

    async def close(self) -> None:
        await self.upkeep.save(self.database)
        await self.readers.close()
        await self.database.close()
