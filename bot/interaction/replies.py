"""Getting a card to the table, however Discord behaves."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

import discord

from bot.cards import notices
from bot.cards.card import Button, Card, Form
from bot.cards.ways_back import with_a_way_to_the_scene
from bot.interaction import permissions, views
from bot.interaction.asking import Asking
from bot.interaction.channels import Channels
from bot.interaction.delivery import Courier, Request, delivered
from bot.interaction.following import Following
from core.phrases import tr
from core.refusal import Refusal

# Half of Discord's three seconds, leaving the rest for the trip there and back.
_DEFER_AFTER_SECONDS = 1.5


class Replies:
    """One interaction's answers. A failure to deliver never raises, since the change before it stands."""

    def __init__(
        self, interaction: discord.Interaction, channels: Channels, following: Following, asking: Asking
    ) -> None:
        self._interaction = interaction
        self._channels = channels
        self._following = following
        self._asking = asking
        self.courier = Courier()
        # The message of the last private answer, and the way to edit it.
        self.last_private: tuple[int, Request] | None = None
        self._channel_id = interaction.channel_id or 0
        self.pressed = interaction.message
        self.lacking = permissions.lacking(interaction)
        channels.note_permissions(self._channel_id, are_lacking=bool(self.lacking))
        self._state: Literal["unanswered", "thinking", "answered", "form"] = "unanswered"
        # A public follow-up may show a slash command's options, until a public reply has shown them anyway.
        self.hides_options = interaction.type is discord.InteractionType.application_command
        # A list keeps its choice until its message is edited, and a question goes once it is answered.
        self._list_stands = views.is_a_choice(interaction)
        self._question_stands = views.answers_a_question(interaction)
        # The deadline's deferral may come while an answer is on its way.
        self._answering = asyncio.Lock()
        # Held here because the event loop keeps only a weak reference to a task.
        self._deferral: asyncio.Task[None] | None = None

    @property
    def pressed_in_private(self) -> bool:
        return self.pressed is not None and self.pressed.flags.ephemeral

    @property
    def opened_a_form(self) -> bool:
        return self._state == "form"

    @property
    def may_be_shut_out(self) -> bool:
        """Whether editing in this channel may take a token."""
        return self._channels.is_closed(self._channel_id) or permissions.in_private_thread(self._interaction)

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
        """Tell Discord that an answer is coming. It is private, since it may be a secret or a refusal."""
        async with self._answering:
            thinking = self.pressed is None
            if self._state == "unanswered" and await delivered(
                self._interaction.response.defer(ephemeral=True, thinking=thinking)
            ):
                self._state = "thinking" if thinking else "answered"
                self._keep_token_of_the_pressed()

    async def private(self, card: Card) -> bool:
        card, own = self._leading_to_the_scene(card), self._interaction
        if self.pressed and self._question_stands and await self._redraw(card):
            self.last_private = self.pressed.id, own.edit_original_response
            return True
        await self._see_to_the_pressed()
        async with self._answering:
            is_a_follow_up = self._state not in ("unanswered", "thinking")
            sent = await self._send(card, ephemeral=True)
        if message_id := _id_of(sent):
            edit = (
                partial(own.followup.edit_message, message_id)
                if is_a_follow_up
                else own.edit_original_response
            )
            self.last_private = message_id, edit
        return bool(sent)

    def _leading_to_the_scene(self, card: Card) -> Card:
        """In an evening of talk a scene's card scrolls away, so its GM's later answers lead back to it."""
        seat = str(self._interaction.user.id), str(self._channel_id)
        return with_a_way_to_the_scene(card) if self._following.has_a_scene(seat) else card

    async def amend(self, card: Card) -> None:
        """Replace the private answer to a slash command."""
        await self._redraw(card)

    async def public(self, card: Card) -> int | None:
        """Answer in public. Returns the message's id, as `post` and `update` do, if one is to be had."""
        if self.pressed_in_private:
            # To everyone else, a reply to a private message shows as a reply to a deleted one.
            return await self.post(card)
        if sent := await self._answer_openly(card):
            return _id_of(sent)
        return await self.post_in_channel(card) or await self._say_it_failed()

    async def post(self, card: Card) -> int | None:
        """Send a message of its own or, where the bot cannot post, a follow-up."""
        await self._see_to_the_pressed()
        await self.defer()
        if not (message_id := await self.post_in_channel(card)):
            sent = await self._answer_openly(card)
            message_id = _id_of(sent) if sent else await self._say_it_failed()
        if self._question_stands:
            self._question_stands = False
            await delivered(self._interaction.delete_original_response())
        return message_id

    async def post_in_channel(self, card: Card) -> int | None:
        return None if self.lacking else await self._post_in(self._channel_id, card)

    async def tell_all(self, channel_ids: Iterable[str], card: Card) -> None:
        """Post a card here, and in the other channels that it concerns."""
        await self.public(card)
        others = (each for each in channel_ids if int(each) != self._channel_id)
        if untold := [each for each in others if not await self._post_in(int(each), card)]:
            await self.public(notices.not_told(untold))

    async def call(self, text: str, user_ids: Collection[str], button: Button) -> bool:
        """Ping some people. Returns whether that could be done."""
        message = views.to_call(text, user_ids, button)
        if not self.lacking and await self._channels.post(self._channel_id, lambda send: send(**message)):
            return True
        return not self.hides_options and bool(await delivered(self._interaction.followup.send(**message)))

    async def update(self, card: Card) -> int | None:
        """Replace the message whose control was used."""
        if not (message := self.pressed):
            await self.private(card)
            return None
        is_private, card = message.flags.ephemeral, views.with_way_back(message, card)
        card = self._leading_to_the_scene(card) if is_private else card
        async with self._channels.turn_to_edit(message.id):
            self._following.drop(message.id)
            edited = await self._redraw(card) or (
                not is_private and await self._channels.edit(message.channel.id, message.id, card)
            )
        if not edited and not is_private:
            return await self.public(card)
        if edited and is_private:
            self.last_private = message.id, self._interaction.edit_original_response
        await (self.defer() if edited else self.private(card))
        return None if is_private else message.id

    async def remove_button(self, control_id: str) -> None:
        """Take a button that has done its job off the message that was pressed."""
        if self.pressed:
            await self._leave_as_it_is(self.pressed, without=control_id)

    async def ask(self, form: Form) -> None:
        async with self._answering:
            if self._state != "unanswered":
                raise Refusal(tr("I was too slow to open the form. Please try again."))
            modal = views.modal(form)
            self._asking.note_form(modal.custom_id, {each.name: each.label for each in form.fields})
            if await delivered(self._interaction.response.send_modal(modal)):
                self._state = "form"

    async def _answer_openly(self, card: Card) -> object:
        self.hides_options = False
        await self._see_to_the_pressed()
        async with self._answering:
            if self._state == "thinking":
                await self._send(notices.done(), ephemeral=True)
            is_first = self._state == "unanswered"
            sent = await self._send(card, ephemeral=False)
        if message_id := _id_of(sent):
            self._keep_token(message_id, is_the_original=is_first)
        return sent

    async def _say_it_failed(self) -> int | None:
        await self.private(notices.lacking(self.lacking))
        return None

    async def _post_in(self, channel_id: int, card: Card) -> int | None:
        """A card whose files are refused here is not posted, since a follow-up can still carry them."""
        return await self._channels.post(
            channel_id, lambda send: self.courier.send(send, card, needs_its_files=True)
        )

    async def _see_to_the_pressed(self) -> None:
        """Answer on the pressed message first, where an answer in a new one would leave it stuck.

        A list has to be edited before the same choice can be made again. And in a channel that is closed to
        the bot, a token can edit the pressed message only if its first answer was about that message.
        """
        if self._list_stands and self.pressed:
            self._list_stands = False
            async with self._channels.turn_to_edit(self.pressed.id):
                await self._leave_as_it_is(self.pressed)
        elif self.pressed and not self.pressed_in_private and self.may_be_shut_out:
            await self.defer()

    async def _send(self, card: Card, *, ephemeral: bool) -> object:
        own = self._interaction
        if self._state == "unanswered":
            sending = self.courier.send(partial(own.response.send_message, ephemeral=ephemeral), card)
        elif self._state != "thinking":
            sending = self.courier.send(partial(own.followup.send, ephemeral=ephemeral, wait=True), card)
        elif ephemeral:
            sending = self.courier.edit(own.edit_original_response, card)
        else:
            # It would only fill in the private "thinking" message.
            return None
        if sent := await delivered(sending):
            self._state = "answered"
        return sent

    async def _redraw(self, card: Card) -> bool:
        return await self._edit_as_answer(lambda edit: self.courier.edit(edit, card))

    async def _leave_as_it_is(self, message: discord.Message, without: str = "") -> None:
        await self._edit_as_answer(lambda edit: edit(**views.as_it_stands(message, without)))

    async def _edit_as_answer(self, make: Callable[[Request], Awaitable[object]]) -> bool:
        async with self._answering:
            own = self._interaction
            edit = own.response.edit_message if self._state == "unanswered" else own.edit_original_response
            if not await delivered(make(edit)):
                return False
            self._state = "answered"
        self._list_stands = self._question_stands = False
        self._keep_token_of_the_pressed()
        return True

    def _keep_token_of_the_pressed(self) -> None:
        if self.pressed and not self.pressed_in_private:
            self._keep_token(self.pressed.id, is_the_original=True)

    def _keep_token(self, message_id: int, *, is_the_original: bool) -> None:
        if not self.may_be_shut_out:
            return
        own = self._interaction
        if is_the_original:
            self._channels.keep_token(message_id, own.edit_original_response, own.delete_original_response)
        else:
            ways = (own.followup.edit_message, own.followup.delete_message)
            self._channels.keep_token(message_id, *(partial(way, message_id) for way in ways))


def _id_of(sent: object) -> int | None:
    if isinstance(sent, discord.InteractionCallbackResponse):
        return sent.message_id or getattr(sent.resource, "id", None)
    return sent.id if isinstance(sent, discord.Message) else None
