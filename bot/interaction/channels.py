"""Posting and editing outside an interaction's own answer, also where the bot cannot see."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Card
from bot.interaction.delivery import Courier, Request, delivered

T = TypeVar("T")

_NO_ACCESS = 50001
_UNKNOWN_MESSAGE = 10008
TOKEN_SECONDS = 15 * 60 - 10
_MOST_REMEMBERED = 500


class _Token(NamedTuple):
    edit: Request
    delete: Request
    expires: float


class Channels:
    """What is learnt here is kept only in memory, and is learnt again after a restart."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # The channels that are closed to the bot, and whether its permissions there show why.
        self._closed: dict[int, bool] = {}
        # By message: a token that can edit it, and whether its last edit got through.
        self._tokens: dict[int, _Token] = {}
        self._is_drawn: dict[int, bool] = {}
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def note_permissions(self, channel_id: int, *, are_lacking: bool) -> None:
        if are_lacking:
            _remember(self._closed, channel_id, True)
        elif self._closed.get(channel_id):
            del self._closed[channel_id]

    def is_closed(self, channel_id: int) -> bool:
        return channel_id in self._closed

    def keep_token(self, message_id: int, edit: Request, delete: Request) -> None:
        _remember(self._tokens, message_id, _Token(edit, delete, time.monotonic() + TOKEN_SECONDS))

    def claim_missed_edit(self, message_id: int, *, if_unknown: bool) -> bool:
        """Whether a message's last edit failed. Only the first to ask is told so."""
        is_drawn = self._is_drawn.get(message_id, not if_unknown)
        _remember(self._is_drawn, message_id, True)
        return not is_drawn

    def turn_to_edit(self, message_id: int) -> asyncio.Lock:
        """Wait for the turn to edit a message.

        Edits queue in the order of their commits, so that an older card never lands on a newer one.
        """
        return self._editing.setdefault(message_id, asyncio.Lock())

    async def post(self, channel_id: int, send: Callable[[Request], Awaitable[object]]) -> int | None:
        """Post a card, and return the new message's id, or None if it could not be posted."""
        channel = self._client.get_partial_messageable(channel_id)
        sent = await delivered(self._noting_refusal(channel_id, send(channel.send)))
        return sent.id if isinstance(sent, discord.Message) else None

    async def edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        is_drawn = await self._reach(channel_id, message_id, lambda way: Courier().edit(way.edit, card))
        _remember(self._is_drawn, message_id, is_drawn)
        return is_drawn

    async def delete(self, channel_id: int, message_id: int) -> bool:
        return await self._reach(channel_id, message_id, lambda way: _unless_it_is_gone(way.delete()))

    async def _reach(
        self,
        channel_id: int,
        message_id: int,
        act: Callable[[discord.PartialMessage | _Token], Awaitable[object]],
    ) -> bool:
        """Act on a public message by the channel or by a token, trying the likelier first."""
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        routes: list[Request] = [lambda: self._noting_refusal(channel_id, act(message))]
        if (token := self._tokens.get(message_id)) and time.monotonic() < token.expires:
            routes.insert(0 if self.is_closed(channel_id) else 1, partial(act, token))
        for route in routes:
            if await delivered(route()):
                return True
        return False

    async def _noting_refusal(self, channel_id: int, request: Awaitable[T]) -> T:
        try:
            answer = await request
        except discord.Forbidden as error:
            if error.code == _NO_ACCESS:
                _remember(self._closed, channel_id, self._closed.get(channel_id, False))
            raise
        self._closed.pop(channel_id, None)
        return answer


def _remember(latest: dict[int, T], key: int, value: T) -> None:
    latest.pop(key, None)
    latest[key] = value
    if len(latest) > _MOST_REMEMBERED:
        del latest[next(iter(latest))]


async def _unless_it_is_gone(deletion: Awaitable[object]) -> None:
    """A message that somebody else has deleted is as good as deleted."""
    try:
        await deletion
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise
