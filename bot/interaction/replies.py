"""Getting a card to the table, however Discord behaves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.cards import notices
from bot.cards.card import Button, Card, Form
from bot.interaction import first_reply, views
from core.refusal import Refusal

log = logging.getLogger(__name__)

# Half of Discord's three seconds, leaving the rest for the trip there and back.
_DEFER_AFTER_SECONDS = 1.5
_ALREADY_ANSWERED = 40060
_INVALID_BODY = 50035
_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_PERMISSION_NAMES, True))
"""All that the bot asks for."""

_editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Replies:
    """One interaction's answers. A failure to deliver never raises, since the change before it stands."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._state: Literal["unanswered", "thinking", "answered"] = "unanswered"
        # The deadline's deferral may come while an answer is on its way.
        self._answering = asyncio.Lock()
        # Held here because the event loop keeps only a weak reference to a task.
        self._deferral: asyncio.Task[None] | None = None

    @contextmanager
    def deferring_if_slow(self) -> Iterator[None]:
        def start() -> None:
            self._deferral = asyncio.create_task(self.defer())

        timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, start)
        try:
            yield
        finally:
            timer.cancel()

    async def defer(self) -> None:
        """Always privately, because what follows may be a secret or a refusal."""
        async with self._answering:
            thinking = self._interaction.message is None
            if self._state == "unanswered" and await _delivered(
                self._interaction.response.defer(ephemeral=True, thinking=thinking)
            ):
                self._state = "thinking" if thinking else "answered"

    async def private(self, card: Card) -> bool:
        async with self._answering:
            return await self._send(card, ephemeral=True) is not None

    async def public(self, card: Card) -> int | None:
        """Returns the message's id, as `post` and `update` do, if one is to be had."""
        async with self._answering:
            if self._state == "thinking":
                await self._send(notices.said("Done."), ephemeral=True)
            sent = await self._send(card, ephemeral=False)
        return _id_of(sent) if sent else await self._post_in_channel(card)

    async def post(self, card: Card) -> int | None:
        """A message of its own, which shows nobody the options of the command behind it."""
        channel = self._interaction.channel
        # The bot may be no member of a private thread, but the interaction's token works there.
        is_closed = isinstance(channel, discord.Thread) and channel.is_private() and self._state == "answered"
        return await (self.public(card) if is_closed else self._post_in_channel(card))

    async def tell_all(self, channel_ids: Iterable[str], card: Card) -> None:
        """Here, and in other channels that it concerns."""
        await self.public(card)
        others = (each for each in channel_ids if int(each) != self._interaction.channel_id)
        untold = [
            each
            for each in others
            if not await _delivered(self._channel(int(each)).send(**views.to_send(card)))
        ]
        if untold:
            await self.public(notices.not_told(untold))

    async def call(self, text: str, user_ids: Collection[str], button: Button) -> None:
        """Where the bot may not post, the interaction's token still works."""
        message = views.to_call(text, user_ids, button)
        if not await _delivered(self._channel(self._interaction.channel_id or 0).send(**message)):
            await _delivered(self._interaction.followup.send(**message))

    async def _post_in_channel(self, card: Card) -> int | None:
        sent = await _delivered(self._channel(self._interaction.channel_id or 0).send(**views.to_send(card)))
        if not sent:
            await self.private(notices.lacking(self.lacking(attaching=bool(card.files))))
        return _id_of(sent)

    async def update(self, card: Card) -> int | None:
        """Replace the message whose control was used."""
        message = self._interaction.message
        if not message:
            await self.private(card)
            return None
        is_private, card = message.flags.ephemeral, views.with_way_back(message, card)
        async with _turn_to_edit(message.id):
            edited = await self._edit_as_answer(card) or (
                not is_private and await self._edit_in_channel(message.channel.id, message.id, card)
            )
        if not edited and not is_private:
            return await self.public(card)
        await (self.defer() if edited else self.private(card))
        return None if is_private else message.id

    async def refresh(self, channel_id: int, message_id: int, fresh: Callable[[], Awaitable[Card]]) -> bool:
        """Replace any other public card, with one that is drawn when its turn has come."""
        async with _turn_to_edit(message_id):
            return await self._edit_in_channel(channel_id, message_id, await fresh())

    async def withdraw(self) -> None:
        """Take away a private question that has been answered."""
        await _delivered(self._interaction.delete_original_response())

    async def ask(self, form: Form) -> None:
        async with self._answering:
            if self._state != "unanswered":
                raise Refusal("I was too slow to open the form. Please try again.")
            if await _delivered(self._interaction.response.send_modal(views.modal(form))):
                self._state = "answered"

    def lacking(self, *, attaching: bool = False) -> list[str]:
        """The permissions that a channel message would need here, and that the bot has not got."""
        if not self._interaction.guild_id:
            return []
        in_thread = isinstance(self._interaction.channel, discord.Thread)
        needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
        needed += ["attach_files"] if attaching else []
        held = self._interaction.app_permissions
        return [_PERMISSION_NAMES[name] for name in needed if not getattr(held, name)]

    async def _send(self, card: Card, *, ephemeral: bool) -> object:
        sending: Awaitable[object]
        if self._state == "unanswered":
            sending = first_reply.send(self._interaction, card, ephemeral=ephemeral)
        elif self._state == "answered":
            sending = self._interaction.followup.send(**views.to_send(card), ephemeral=ephemeral, wait=True)
        elif ephemeral:
            sending = self._interaction.edit_original_response(**views.to_edit(card))
        else:
            # It would only fill in the private "thinking" message.
            return None
        if delivered := await _delivered(sending):
            self._state = "answered"
        return delivered

    async def _edit_as_answer(self, card: Card) -> bool:
        async with self._answering:
            interaction, first = self._interaction, self._state == "unanswered"
            edit = interaction.response.edit_message if first else interaction.edit_original_response
            if delivered := await _delivered(edit(**views.to_edit(card))):
                self._state = "answered"
            return bool(delivered)

    async def _edit_in_channel(self, channel_id: int, message_id: int, card: Card) -> bool:
        message = self._channel(channel_id).get_partial_message(message_id)
        return bool(await _delivered(message.edit(**views.to_edit(card))))

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        return self._interaction.client.get_partial_messageable(
            channel_id, guild_id=self._interaction.guild_id
        )


def _turn_to_edit(message_id: int) -> asyncio.Lock:
    """Edits queue in the order of their commits, so that an older card never lands on a newer one."""
    return _editing.setdefault(message_id, asyncio.Lock())


def _id_of(sent: object) -> int | None:
    if isinstance(sent, first_reply.Sent):
        return sent.message_id
    return sent.id if isinstance(sent, discord.Message) else None


async def _delivered(request: Awaitable[object]) -> object:
    """Discord's answer, or True if it gave none. None when the request did not get through."""
    try:
        return await request or True
    except discord.HTTPException as error:
        if error.code == _INVALID_BODY:
            raise
        log.warning("Discord refused a reply: status %s, code %s", error.status, error.code)
        # An attempt that seemed to fail got through after all.
        return error.code == _ALREADY_ANSWERED or None
    except (OSError, aiohttp.ClientError) as error:
        log.warning("A reply did not reach Discord: %s", type(error).__name__)
        return None
