"""What all interactions share."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.interaction.admission import Admission
from bot.interaction.asking import Asking
from bot.interaction.channels import Channels
from bot.interaction.following import Following
from bot.interaction.heavy import HeavyUse
from bot.interaction.upkeep import Upkeep
from bot.store.database import Database
from bot.store.readers import Readers
from bot.workers import Workers
from core.dice import Die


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

    async def close(self) -> None:
        await self.upkeep.save(self.database)
        await self.readers.close()
        await self.database.close()
