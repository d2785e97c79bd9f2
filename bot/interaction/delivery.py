"""Requests to Discord that may fail, and cards of which it may refuse a part."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal

import aiohttp
import discord

from bot.cards import notices
from bot.cards.card import Card
from bot.interaction import views

log = logging.getLogger(__name__)
Request = Callable[..., Awaitable[object]]
"""One of discord.py's ways to send, edit or delete a message."""

INVALID_BODY = 50035
_ALREADY_ANSWERED = 40060
# No permission, a file that is too large, and uploads that are switched off in a server.
_REFUSING_A_FILE = (50013, 40005, 400001)


async def delivered(request: Awaitable[object]) -> object:
    """Discord's answer, or True if it gave none. None when the request did not get through."""
    try:
        return await request or True
    except discord.HTTPException as error:
        if error.code == INVALID_BODY:
            raise
        log.warning("Discord refused a reply: status %s, code %s", error.status, error.code)
        # An attempt that seemed to fail got through after all.
        return error.code == _ALREADY_ANSWERED or None
    except (OSError, aiohttp.ClientError) as error:
        log.warning("A reply did not reach Discord: %s", type(error).__name__)
        return None


class Courier:
    """Sends cards without the pictures or files that Discord refuses, so that their words still arrive."""

    def __init__(self) -> None:
        self.left_out: set[Literal["picture", "file"]] = set()

    async def send(self, request: Request, card: Card, *, needs_its_files: bool = False) -> object:
        return await self._carry(request, card, views.to_send, needs_its_files)

    async def edit(self, request: Request, card: Card) -> object:
        return await self._carry(request, card, views.to_edit, False)

    async def _carry(
        self,
        request: Request,
        card: Card,
        as_message: Callable[[Card], dict[str, Any]],
        needs_its_files: bool,
    ) -> object:
        while True:
            try:
                return await request(**as_message(card))
            except discord.HTTPException as error:
                if error.code == INVALID_BODY and (card.pictures or card.portrait):
                    card = replace(card, pictures=(), portrait=None)
                    self.left_out.add("picture")
                elif error.code in _REFUSING_A_FILE and card.files and not needs_its_files:
                    card = notices.without_its_files(card)
                    self.left_out.add("file")
                else:
                    raise
