"""Keeping a GM's scene card true while its token lasts. It is private, so nothing else can edit it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.cards import notices
from bot.cards.card import Card
from bot.interaction.channels import TOKEN_SECONDS, Channels
from bot.interaction.delivery import Courier, Request, delivered
from core.refusal import Refusal

_CARDS_A_PERSON = 3
# Drawing a scene of a very large prep slows every table, so such a card rests between redraws.
_SLOW_SECONDS, _REST_SECONDS = 0.1, 4
_AN_EVENING = 6 * 60 * 60

Seat = tuple[str, str]
"""A person's id, and a channel's."""


@dataclass(slots=True)
class Followed:
    seat: Seat
    party_id: int
    # Draws the card afresh, as its GM would see it now.
    draw: Callable[[], Awaitable[Card]]
    shown: Card
    edit: Request
    since: float = field(default_factory=time.monotonic)
    # A redraw is waiting for its turn, and will see any further change.
    is_due: bool = False
    rests_until: float = 0


class Following:
    """What is kept here is lost in a restart, as the tokens are."""

    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._cards: dict[int, Followed] = {}
        self._last_opened: dict[Seat, float] = {}

    def follow(self, message_id: int, card: Followed) -> None:
        live = [pair for pair in self._cards.items() if card.since - pair[1].since < TOKEN_SECONDS]
        own = [pair for pair in live if pair[1].seat == card.seat and pair[0] != message_id]
        too_many = own[: 1 - _CARDS_A_PERSON]
        self._cards = dict(pair for pair in live if pair not in too_many) | {message_id: card}
        recent = {seat: at for seat, at in self._last_opened.items() if card.since - at < _AN_EVENING}
        self._last_opened = recent | {card.seat: card.since}

    def drop(self, message_id: int) -> None:
        self._cards.pop(message_id, None)

    def has_a_scene(self, seat: Seat) -> bool:
        """Whether somebody has had a scene open in a channel this evening."""
        return seat in self._last_opened and time.monotonic() - self._last_opened[seat] < _AN_EVENING

    async def redraw(self, party_id: int) -> None:
        due = (pair for pair in self._cards.items() if pair[1].party_id == party_id and not pair[1].is_due)
        await asyncio.gather(*(self._redraw(*pair) for pair in due))

    async def _redraw(self, message_id: int, card: Followed) -> None:
        card.is_due = True
        await asyncio.sleep(max(0, card.rests_until - time.monotonic()))
        async with self._channels.turn_to_edit(message_id):
            card.is_due = False
            if self._cards.get(message_id) is not card or time.monotonic() - card.since >= TOKEN_SECONDS:
                return
            started = time.monotonic()
            try:
                now = await card.draw()
            except Refusal as refusal:
                now = notices.said(refusal.cause)
            if (ended := time.monotonic()) - started > _SLOW_SECONDS:
                card.rests_until = ended + _REST_SECONDS
            if now != card.shown and not await delivered(Courier().edit(card.edit, now)):
                # Its GM has dismissed it.
                self.drop(message_id)
            card.shown = now
