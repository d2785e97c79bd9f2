"""The one error boundary. Every interaction passes through it, and none goes unanswered."""

import asyncio
import logging
import re
import secrets
import sqlite3
import traceback
from collections.abc import Awaitable, Mapping
from dataclasses import replace
from itertools import islice
from typing import cast

import discord
from discord.app_commands import Choice

from bot import languages
from bot.actions import channels
from bot.actions.moves.characters import NameTaken
from bot.actions.turn import AlreadyDone
from bot.actions.who import Unheard
from bot.cards import company, notices
from bot.cards.card import Card
from bot.cards.sizes import SUGGESTION, clipped, length
from bot.interaction import people
from bot.interaction.context import Context
from bot.interaction.delivery import INVALID_BODY
from bot.interaction.registry import Handler, Suggester
from bot.interaction.services import Services
from bot.store.database import primary_code
from core.phrases import Phrase, tr
from core.reading.names import Question
from core.refusal import Refusal
from core.text import fold, printable

log = logging.getLogger(__name__)

_MOST_SUGGESTIONS = 25
_REFUSED_FIELD = re.compile(r"^In ([\w.]+):", re.M)
_NAMING_PEOPLE = ("who", "defender", "from_")
_DISK_TROUBLE = Phrase(
    "The disk of the machine that I run on is full or failing. Please tell whoever hosts me."
)
_STORAGE_TROUBLE = {
    sqlite3.SQLITE_BUSY: Phrase("Something else has my database locked. Try again in a moment."),
    **dict.fromkeys((sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY), _DISK_TROUBLE),
}


class Boundary:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._under_way: dict[int, asyncio.Task[None]] = {}
        self._closing = False

    async def handle(
        self,
        interaction: discord.Interaction,
        handler: Handler | None,
        values: Mapping[str, object],
        typed: str = "",
    ) -> None:
        """`typed` is a form's text, which is handed back if it comes to nothing."""
        # A second delivery must not take the first one's only chance to answer.
        while first := self._under_way.get(interaction.id):
            await asyncio.wait([first])
        ctx = Context(interaction, self._services)
        self._under_way[interaction.id] = cast(asyncio.Task[None], asyncio.current_task())
        try:
            with ctx.reply.deferring_if_slow():
                await self._answer(ctx, handler, values, typed)
        finally:
            del self._under_way[interaction.id]

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str, value_type: type[str | int]
    ) -> list[Choice[str | int | float]]:
        ctx = Context(interaction, self._services)
        choices: list[Choice[str | int | float]] = []
        try:
            await self._services.admission.require(interaction)
            await ctx.take_up_the_language()
            offered = await suggester(ctx, typed)
            # One that is blank or too long would have Discord refuse them all.
            sound = (
                each
                for each in offered
                if printable(each.shown) and printable(each.value) and length(each.value) <= SUGGESTION
            )
            fitting = islice(sound, _MOST_SUGGESTIONS)
            choices = [
                Choice(name=clipped(each.shown, SUGGESTION), value=value_type(each.value)) for each in fitting
            ]
        except Exception as error:
            # Suggestions have no way to show an error, but the log still gets any unexpected one.
            _explained(error, ctx)
        return choices

    async def drain(self, seconds: float) -> None:
        """Refuse new work, and give what is under way this long to finish."""
        self._closing = True
        # What is cut short gets a moment to say so.
        for patience in (seconds, 1):
            if self._under_way:
                _, unfinished = await asyncio.wait(self._under_way.values(), timeout=patience)
                for task in unfinished:
                    task.cancel()

    async def _answer(
        self, ctx: Context, handler: Handler | None, values: Mapping[str, object], typed: str
    ) -> None:
        subject, explanation = handler.subject_in(values) if handler else None, None
        try:
            await self._run(ctx, handler, values, typed)
        except asyncio.CancelledError:
            if not self._closing:
                raise
            explanation = notices.refusal(
                Refusal(tr("I had to shut down before that was finished."), "/party log")
            )
        except Exception as error:
            explanation = notices.with_typed(_explained(error, ctx), printable(typed))
        if subject:
            await _as_an_extra(ctx, ctx.show.correct_pressed(subject, answered=not explanation))
        if explanation:
            await ctx.reply.private(explanation)
        if "picture" in ctx.reply.courier.left_out:
            await ctx.reply.private(notices.picture_refused())
        # A call goes first, because an edit may have to wait out Discord's rate limit.
        await _as_an_extra(ctx, ctx.show.call_the_awaited())
        await _as_an_extra(ctx, ctx.show.redraw_changed())
        if ctx.saved:
            await _as_an_extra(ctx, self._services.following.redraw(ctx.party_id))
        await _as_an_extra(ctx, _tell_if_shut_out(ctx))

    async def _run(
        self, ctx: Context, handler: Handler | None, values: Mapping[str, object], typed: str = ""
    ) -> None:
        languages.speak(ctx.caller.language)
        if self._closing:
            raise Refusal(tr("I am shutting down, and nothing was changed. Try again in a minute."))
        await self._services.admission.require(ctx.interaction)
        await ctx.take_up_the_language()
        if not handler:
            raise Refusal(tr("I do not know that command or button. Reloading Discord may help."), "/help")
        named = [text for option in _NAMING_PEOPLE if (text := values.get(option))]
        if named and (mentioned := await people.mentioned(ctx.interaction, named)):
            ctx.caller = replace(ctx.caller, mentioned=mentioned)
        try:
            await _with_members(ctx, handler, values)
        except Question as question:
            await self._ask(ctx, handler, values, question, typed)
        except NameTaken as taken:
            token = self._services.asking.keep(
                ctx.caller.person.id, lambda again, _: self._run(again, handler, values)
            )
            await ctx.reply.private(company.name_taken(taken.cause, taken.character_id, token))

    async def _ask(
        self, ctx: Context, handler: Handler, values: Mapping[str, object], question: Question, typed: str
    ) -> None:
        if question.option not in (parameter.name for parameter in handler.parameters):
            raise Refusal(
                f"{question.cause} " + tr("Give it as “{option}”.", option=question.option),
                *question.spellings,
            ) from question

        async def resume(answering: Context, number: int) -> None:
            await self._run(answering, handler, {**values, question.option: question.value_of(number)})

        token = self._services.asking.keep(ctx.caller.person.id, resume)
        await ctx.reply.private(notices.with_typed(notices.question(question, token), printable(typed)))


async def _with_members(ctx: Context, handler: Handler, values: Mapping[str, object]) -> None:
    """Discord is asked about a name only once the party has turned out not to know it."""
    while True:
        try:
            return await handler(ctx, values)
        except Unheard as unheard:
            name = unheard.name.removeprefix("@")
            asked = ctx.saved or fold(name) in ctx.caller.members
            if asked or not (member := await people.called(ctx.interaction, name)):
                raise
            ctx.caller = replace(ctx.caller, members={**ctx.caller.members, fold(name): member})


async def _tell_if_shut_out(ctx: Context) -> None:
    """Tell a GM, once, that the bot cannot post or edit here. Nothing can follow a form."""
    if not ctx.services.channels.is_closed(int(ctx.caller.channel_id)) or ctx.reply.opened_a_form:
        return
    trouble = ", ".join(ctx.reply.lacking)
    if await ctx.read(channels.needs_telling, trouble) and await ctx.change(channels.note_told, trouble):
        await ctx.reply.private(
            notices.shut_out(ctx.reply.lacking, in_private_thread=ctx.caller.in_private_thread)
        )


async def _as_an_extra(ctx: Context, work: Awaitable[None]) -> None:
    """The answer does not depend on it, so its errors go only to the log."""
    try:
        await work
    except Exception as error:
        _explained(error, ctx)


def _explained(error: Exception, ctx: Context) -> Card:
    if isinstance(error, Refusal):
        return notices.refusal(error)
    if isinstance(error, AlreadyDone):
        return notices.refusal(Refusal(tr("That has been done already."), "/party log"))
    if isinstance(error, sqlite3.Error) and (trouble := _STORAGE_TROUBLE.get(primary_code(error))):
        log.warning("The database refused a change: %s", error)
        return notices.refusal(
            Refusal(f"{trouble} " + (tr("Only part was done.") if ctx.saved else tr("Nothing was changed.")))
        )
    reference = secrets.token_hex(4)
    # An exception's message may quote a GM's notes, so the log gets only where it arose and its type.
    frames = "".join(traceback.format_tb(error.__traceback__))
    what = type(error).__name__
    if isinstance(error, discord.HTTPException) and error.code == INVALID_BODY:
        what += f" (Discord refused {', '.join(_REFUSED_FIELD.findall(error.text)) or 'the payload'})"
    log.error("Unexpected %s, reference %s\n%s", what, reference, frames)
    return notices.apology(reference, saved=ctx.saved)
