"""What a handler works with: the database as one caller, the workers, and the replies."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from bot import jobs
from bot.actions.turn import Turn
from bot.cards.card import Card
from bot.interaction import bundling, people, views
from bot.interaction.following import Followed
from bot.interaction.replies import Replies
from bot.interaction.services import Services
from bot.interaction.showing import Showing
from bot.interaction.turns import Turns
from bot.workers import Caps
from core.phrases import tr
from core.refusal import Refusal
from core.text import one_line

P = ParamSpec("P")
T = TypeVar("T")
_SHORT = 160


class Context(Turns):
    def __init__(self, interaction: discord.Interaction, services: Services) -> None:
        super().__init__(people.caller(interaction), services)
        self.interaction = interaction
        self.reply = Replies(interaction, services.channels, services.following, services.asking)
        self.show = Showing(self, self.reply)

    async def show_live(self, draw: Callable[[Turn], Card], *, anew: bool) -> None:
        """Answer privately, in a new message or on the pressed one, with a card that is kept true."""
        party_id, card = await self.read(lambda turn: (turn.seat.party_id, draw(turn)))
        self.reply.last_private = None
        await (self.reply.private(card) if anew else self.reply.update(card))
        if self.reply.last_private:
            message_id, edit = self.reply.last_private
            seat = self.caller.person.id, self.caller.channel_id
            followed = Followed(seat, party_id, partial(self.read, draw), card, edit)
            self.services.following.follow(message_id, followed)

    def heavy(self) -> AbstractContextManager[None]:
        """Hold this person's one turn at heavy work. All use of the workers goes inside it."""
        return self.services.heavy_use.by(self.caller.person.id)

    async def in_worker(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.services.workers.run(partial(job, *args, **kwargs))

    async def read_in_worker(
        self, caps: Caps, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        job = partial(jobs.read, self.services.database.path, self.caller, action, args, kwargs)
        result: T = await bundling.when_settled(
            self.services.database, partial(self.services.workers.run, job, caps)
        )
        return result

    async def download(self, file: discord.Attachment) -> bytes:
        try:
            return await file.read()
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            raise Refusal(tr("Discord did not hand that file over. Please try again.")) from error

    def option(self, name: str) -> str | None:
        """Another text option of the command being typed."""
        return one_line(getattr(self.interaction.namespace, name) or "") or None

    def was_shown(self, *texts: str) -> bool:
        """Whether the card that was pressed has these texts in full."""
        pressed = self.interaction.message
        if pressed and views.has_the_pressed_control(self.interaction):
            return all(views.displays(pressed, text) for text in texts)
        # The card has been redrawn since the press, so it is trusted only to have shown something short.
        return sum(map(len, texts)) <= _SHORT

    @property
    def pressed_controls(self) -> list[str]:
        """The ids of all the controls on the card that was pressed."""
        return views.controls_on(self.interaction.message) if self.interaction.message else []

    @property
    def form_labels(self) -> dict[str, str]:
        """What the form that is being sent called each of its fields."""
        return self.services.asking.labels_of(str(dict(self.interaction.data or {}).get("custom_id")))

    @property
    def may_open_a_form(self) -> bool:
        """False after a choice from a list, whose first answer has to edit its message."""
        return not views.is_a_choice(self.interaction)
