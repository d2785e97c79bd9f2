"""What a handler works with: the database as one caller, the workers, and the replies."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from bot import jobs
from bot.actions import waits
from bot.actions.turn import Turn
from bot.interaction import people
from bot.interaction.admission import Admission
from bot.interaction.asking import Asking
from bot.interaction.heavy import HeavyUse
from bot.interaction.replies import Replies
from bot.interaction.showing import Showing
from bot.interaction.upkeep import Upkeep
from bot.store.database import Database
from bot.store.readers import Readers
from bot.workers import Caps, Workers
from core.dice import Die
from core.records.waits import Wait
from core.refusal import Refusal
from core.text import one_line

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Services:
    """What all interactions share."""

    database: Database
    readers: Readers
    workers: Workers
    die: Die
    admission: Admission
    heavy_use: HeavyUse = field(default_factory=HeavyUse)
    asking: Asking = field(default_factory=Asking)
    upkeep: Upkeep = field(default_factory=Upkeep)
    # Both by name, once Discord has them.
    dice_pictures: dict[str, str] = field(default_factory=dict)
    command_ids: dict[str, int] = field(default_factory=dict)

    async def close(self) -> None:
        await self.upkeep.save(self.database)
        self.readers.close()
        await self.database.close()


class Context:
    def __init__(self, interaction: discord.Interaction, services: Services) -> None:
        self.interaction = interaction
        self.services = services
        self.caller = people.caller(interaction)
        self.reply = Replies(interaction)
        self.show = Showing(self)
        self.saved = False

    async def change(self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action as one transaction, which is on disk when this returns."""

        def work(connection: sqlite3.Connection) -> tuple[Turn, T, list[Wait]]:
            turn = Turn(connection, self.caller, self.services.die, writing=True)
            if not self.saved:
                turn.claim_interaction()
            result = action(turn, *args, **kwargs)
            if not turn.has_logged:
                turn.parties.revise(turn.seat.party_id)
            return turn, result, waits.to_call(turn)

        turn, result, due = await self.services.database.write(work)
        self.show.note(turn.seat.party_id, turn.changed, due)
        self.saved = True
        return result

    async def read(self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs off the event loop, so a card that goes through a long list is best drawn in here too."""

        def work(connection: sqlite3.Connection) -> T:
            return action(Turn(connection, self.caller, self.services.die, writing=False), *args, **kwargs)

        return await self.services.readers.read(self.caller.parent_id or self.caller.channel_id, work)

    def heavy(self) -> AbstractContextManager[None]:
        """Goes around all use of the workers."""
        return self.services.heavy_use.by(self.caller.person.id)

    async def in_worker(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.services.workers.run(partial(job, *args, **kwargs))

    async def read_in_worker(
        self, caps: Caps, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        job = partial(jobs.read, self.services.database.path, self.caller, action, args, kwargs)
        result: T = await self.services.workers.run(job, caps)
        return result

    async def download(self, file: discord.Attachment) -> bytes:
        try:
            return await file.read()
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            raise Refusal("Discord did not hand that file over. Please try again.") from error

    def option(self, name: str) -> str | None:
        """Another text option of the command being typed."""
        return one_line(getattr(self.interaction.namespace, name) or "") or None

    @property
    def pressed_in_private(self) -> bool:
        return not self.interaction.message or self.interaction.message.flags.ephemeral

    @property
    def may_attach(self) -> bool:
        return not self.interaction.guild_id or self.interaction.app_permissions.attach_files
