"""`InteractionResponse.send_message`, less the message that it builds from Discord's answer.

That is a tenth of a roll's work, and only the id is wanted. This reaches into discord.py, so its version is
held to one series.
"""

from typing import Any, NamedTuple

import discord
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from bot.cards.card import Card
from bot.interaction import views

_MESSAGE = discord.InteractionResponseType.channel_message
_FLAGS = {
    ephemeral: discord.MessageFlags(components_v2=True, ephemeral=ephemeral).value
    for ephemeral in (False, True)
}


class Sent(NamedTuple):
    message_id: int | None


async def send(interaction: discord.Interaction, card: Card, *, ephemeral: bool) -> Sent:
    if card.files:
        sent = await interaction.response.send_message(**views.to_send(card), ephemeral=ephemeral)
        return Sent(sent.message_id or getattr(sent.resource, "id", None))
    message = {
        "components": views.components(card),
        "flags": _FLAGS[ephemeral],
        "allowed_mentions": {"parse": []},
    }
    answer: Any = await async_context.get().create_interaction_response(
        interaction.id,
        interaction.token,
        session=interaction._session,
        params=MultipartParameters({"type": _MESSAGE.value, "data": message}, None, None),
    )
    message_id = ((answer.get("resource") or {}).get("message") or {}).get("id")
    message_id = answer["interaction"].get("response_message_id") or message_id
    return Sent(int(message_id) if message_id else None)
