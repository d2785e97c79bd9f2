"""Asking Discord how the bot's application is set up. Nothing here connects to the gateway or changes it."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import closing
from typing import Any

import aiohttp
import discord

from bot.cards import pictures
from bot.client import Bot
from bot.hosting.settings import WHERE_TOKENS_ARE, Settings
from bot.interaction import permissions
from bot.workers import Workers
from core.text import counted, one_line, shortened

Finding = tuple[str, bool]
"""A sentence, and whether all is well."""

UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordException)
_AUTHENTICATION_FAILED = 4004
_FEW_LOGINS = 100
_MOST_SERVERS = 200
_PATIENCE_SECONDS = 60
_COMPARED = (
    "name",
    "description",
    "type",
    "required",
    "autocomplete",
    "min_value",
    "max_value",
    "max_length",
)


class _Visitor(Bot):
    async def setup_hook(self) -> None:
        """It opens no database, and registers no command."""


def warnings_for(bot: Bot) -> Iterator[str]:
    """What is wrong enough with a logged-in bot's application to be said at each start."""
    if not (application := bot.application):
        return
    if application.bot_public and not bot.services.admission.servers:
        yield (
            "Anyone can add this bot to their server, and fill this disk. Set ALLOWED_SERVERS, "
            "or turn off Public Bot in Discord's developer portal."
        )
    if application.bot_require_code_grant:
        yield "The invite link will not work; on the portal's Bot page, turn off Requires OAuth2 Code Grant."
    if application.interactions_endpoint_url:
        yield (
            "No command will reach this bot; on the portal's General Information page, empty Interactions "
            "Endpoint URL."
        )


def advice_on(error: Exception) -> str:
    if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == _AUTHENTICATION_FAILED:
        return f"Discord rejected DISCORD_TOKEN; reset and copy it {WHERE_TOKENS_ARE}."
    if isinstance(error, ssl.SSLCertVerificationError | aiohttp.ClientConnectorCertificateError):
        return (
            "Python cannot check Discord's certificate; on macOS run Install Certificates.command in "
            "Python's folder under Applications, and elsewhere install ca-certificates and check the clock."
        )
    if isinstance(error, discord.DiscordException):
        return f"Discord is having trouble ({shortened(one_line(str(error)), 200)}); try again in a while."
    return f"Discord cannot be reached ({error}); check this machine's network, and try again."


async def findings(settings: Settings) -> list[Finding]:
    token, found = settings.token(), list[Finding]()
    with closing(Workers()) as workers:
        try:
            async with (
                asyncio.timeout(_PATIENCE_SECONDS),
                _Visitor(settings.database_path, workers, servers=settings.servers()) as bot,
            ):
                await bot.login(token)
                async for finding in _findings(bot):
                    found.append(finding)
        except UNREACHABLE as error:
            found.append((advice_on(error), False))
    return found


async def _findings(bot: Bot) -> AsyncIterator[Finding]:
    yield "Discord accepts DISCORD_TOKEN.", True
    for warning in warnings_for(bot):
        yield warning, False
    if bot.application and bot.application.user_integration_config:
        yield (
            "People can install this as their own app; on the portal's Installation page, untick User "
            "Install.",
            False,
        )
    yield await _commands(bot)
    yield await _pictures(bot)
    for finding in await _servers(bot):
        yield finding
    yield await _logins(bot)


async def _commands(bot: Bot) -> Finding:
    theirs = {each.name: _shape(each.to_dict()) for each in await bot.tree.fetch_commands()}
    ours = {each.name: _shape(each.to_dict(bot.tree)) for each in bot.tree.get_commands()}
    if differing := sorted(name for name in theirs | ours if theirs.get(name) != ours.get(name)):
        return (
            f"These commands differ from this version's: {', '.join(differing)}. Start this version, "
            "which registers its own, and stop any other that has this token.",
            False,
        )
    return "Discord has this version's commands.", True


def _shape(command: Mapping[str, Any]) -> object:
    """What people meet of a command or an option, without the ids and defaults that Discord adds."""
    choices = [each["value"] for each in command.get("choices") or ()]
    return (
        [command.get(key) or None for key in _COMPARED],
        choices,
        list(map(_shape, command.get("options") or ())),
    )


async def _pictures(bot: Bot) -> Finding:
    held = {each.name for each in await bot.fetch_application_emojis()}
    if missing := sum(each.name not in held for each in pictures.ALL):
        return (
            f"Discord lacks {counted(missing, 'picture')} of dice, so dice are text; the bot uploads them "
            "in its first two minutes, so check again after that.",
            False,
        )
    return "Discord has the pictures of dice.", True


async def _servers(bot: Bot) -> list[Finding]:
    allowed = bot.services.admission.servers
    # discord.py's own list of servers leaves out the permissions that come with it.
    joined: list[Any] = await bot.http.get_guilds(_MOST_SERVERS, with_counts=False)
    servers = [each for each in joined if not allowed or int(each["id"]) in allowed]
    if joined and not servers:
        ids = ", ".join(f"{each['id']} (“{one_line(each['name'])}”)" for each in joined)
        return [
            (f"The bot is in no server that ALLOWED_SERVERS lists; add one of these to it: {ids}.", False)
        ]
    if not servers:
        return [(f"The bot is in no server that may use it; add it to one with {bot.invite_link}", False)]
    found = []
    for server in servers:
        held, name = discord.Permissions(int(server["permissions"])), one_line(server["name"])
        if not held.administrator and (lacking := permissions.named(permissions.ASKED_FOR & ~held)):
            advice = (
                f"In “{name}” the bot lacks {', '.join(lacking)}; add what it lacks to its role, "
                "under Server Settings."
            )
            found.append((advice, False))
    return found or [(f"The bot has its permissions in {counted(len(servers), 'server')}.", True)]


async def _logins(bot: Bot) -> Finding:
    left = (await bot.fetch_session_start_limits()).remaining
    if left < _FEW_LOGINS:
        return (
            f"Discord has {counted(left, 'more login')} left for today, and then resets the token; "
            "find out what keeps restarting the bot.",
            False,
        )
    return f"Discord allows {left:,} more logins today.", True
