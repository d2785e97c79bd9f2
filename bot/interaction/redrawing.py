"""Bringing a public message up to date, at once or when there is time."""

import asyncio
import sqlite3
from functools import partial

from bot import languages
from bot.actions import subjects
from bot.actions.turn import Turn
from bot.cards import subjects as cards
from bot.cards.card import Card
from bot.interaction.services import Services
from bot.store import messages
from core.records.subjects import Message
from core.refusal import Refusal

# Well within the requests that Discord allows a bot in a second.
_CHANNELS_AT_A_TIME = 20


async def redraw(services: Services, party_id: int, message: Message) -> bool:
    """Draw a message's subject afresh when its turn has come. Returns whether the edit got through."""

    language = languages.in_use()

    def draw(connection: sqlite3.Connection) -> Card:
        turn = Turn.of_nobody(connection, party_id, message.channel_id, services.die, language)
        return cards.card(subjects.report(turn, message.subject), services.dice_pictures)

    async with services.channels.turn_to_edit(int(message.message_id)):
        try:
            card, spoken = await services.read(
                message.channel_id, lambda connection: (draw(connection), languages.in_use())
            )
        except Refusal:
            return False
        languages.speak(spoken)
        return await services.channels.edit(int(message.channel_id), int(message.message_id), card)


async def catch_up(services: Services) -> bool:
    """Make one of each channel's edits that were put off. Returns False if there were none.

    Calls may overlap. Each leaves out the channels where an earlier one still waits for a rate limit.
    """
    await services.upkeep.save(services.database)
    if not await services.readers.read("", messages.any_behind):
        return False
    busy = services.upkeep.channels_catching_up

    async def one(party_id: int, message: Message) -> None:
        busy.add(message.channel_id)
        try:
            await redraw(services, party_id, message)
        finally:
            busy.discard(message.channel_id)

    due = await services.database.write(
        partial(messages.take_behind, most=_CHANNELS_AT_A_TIME, busy=list(busy))
    )
    await asyncio.gather(*(one(*each) for each in due))
    return True
