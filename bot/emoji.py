"""Installing the pictures of dice as the application's own emoji."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from bot.cards import drawing, pictures
from bot.client import Bot
from core.refusal import Refusal

log = logging.getLogger(__name__)

# Discord states no limit for these, and discord.py waits out any that it meets.
_PAUSE_SECONDS = 1.0


async def install(bot: Bot, pause: float = _PAUSE_SECONDS) -> None:
    """Only those that are missing. Cards use them once they are all there."""
    try:
        held = {each.name: each for each in await bot.fetch_application_emojis()}
        missing = [each for each in pictures.ALL if each.name not in held]
        drawn = await bot.services.workers.run(partial(drawing.pngs, missing)) if missing else []
        for picture, image in zip(missing, drawn, strict=True):
            await asyncio.sleep(pause)
            held[picture.name] = await bot.create_application_emoji(name=picture.name, image=image)
    except (discord.HTTPException, aiohttp.ClientError, OSError, Refusal) as error:
        log.warning(
            "Dice stay as text until the next start, since their pictures were not installed: %s", error
        )
    else:
        bot.services.dice_pictures.update((each.name, str(held[each.name])) for each in pictures.ALL)
