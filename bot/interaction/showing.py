"""The one place where subjects' cards are sent, and brought up to date."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.actions import subjects
from bot.actions.turn import Turn
from bot.cards import log, waits
from bot.cards import subjects as cards
from bot.cards.card import Card
from bot.cards.party import OPEN_PANEL
from bot.interaction import views
from core.records.log import Entry
from core.records.reports import Report
from core.records.subjects import Message, Subject
from core.records.waits import Wait
from core.refusal import Refusal

if TYPE_CHECKING:
    from bot.interaction.context import Context


class Showing:
    """One interaction's part in keeping messages true."""

    def __init__(self, ctx: "Context") -> None:
        self._ctx = ctx
        self._upkeep = ctx.services.upkeep
        self._party_id = self._moment = 0
        self._stale: dict[Subject, None] = {}
        self._current: set[str] = set()
        self._due: list[Wait] = []

    def card(self, report: Report) -> Card:
        return cards.card(report, self._ctx.services.dice_pictures)

    async def call_the_awaited(self) -> None:
        due, self._due = self._due, []
        if due:
            await self._ctx.reply.call(
                waits.call(due), {each for wait in due for each in wait.user_ids}, OPEN_PANEL
            )

    def note(self, party_id: int, changed: Iterable[Subject], due: Iterable[Wait]) -> None:
        self._due += due
        self._party_id, self._moment = party_id, self._upkeep.note_changes(party_id, changed)
        self._stale |= dict.fromkeys(changed)
        self._current.clear()

    async def reply(self, report: Report, *, secret: bool = False) -> None:
        if secret:
            await self._ctx.reply.private(self.card(report))
        else:
            self._remember(report.subject, await self._ctx.reply.public(self.card(report)))

    async def entry(self, entry: Entry, card: Card | None = None, *, secret: bool = False) -> None:
        """To those who can see it in the log. `card` is a first telling that says more than the usual."""
        card = card or log.announcement(entry)
        elsewhere = entry.audience == "thread" and entry.channel_id != self._ctx.caller.channel_id
        if secret or elsewhere or entry.audience == "gm":
            await self._ctx.reply.private(card)
        else:
            self._remember(Subject("entry", entry.id), await self._ctx.reply.public(card))

    async def post(self, subject: Subject, card: Card) -> None:
        self._remember(subject, await self._ctx.reply.post(card))

    async def move_down(self, report: Report, stub: Card, *, apart: bool = False) -> None:
        """One message shows the subject: a new one, with `stub` left where it was."""
        subject, ctx = report.subject, self._ctx
        await self._upkeep.save(ctx.services.database)
        old = await ctx.read(subjects.messages, subject)
        message_id = await (ctx.reply.post if apart else ctx.reply.public)(self.card(report))
        if not message_id:
            return
        self._stale.pop(subject, None)
        self._remember(subject, message_id)
        if old:
            await ctx.change(subjects.abandon, old)

        async def fresh() -> Card:
            return stub

        await asyncio.gather(
            *(ctx.reply.refresh(int(each.channel_id), int(each.message_id), fresh) for each in old)
        )

    async def update(self, report: Report) -> None:
        """On the message that was pressed."""
        self._remember(report.subject, await self._ctx.reply.update(self.card(report)))

    async def redraw_stale(self) -> None:
        while self._stale:
            await self.redraw(next(iter(self._stale)))

    async def redraw(self, subject: Subject) -> bool:
        """Returns whether any message now shows the subject."""
        self._stale.pop(subject, None)
        unsaved = self._upkeep.unsaved(self._party_id, subject)
        messages = {*unsaved, *await self._ctx.read(subjects.messages, subject)}

        async def fresh() -> Card:
            return self.card(await self._ctx.read(subjects.report, subject))

        edits = [
            self._ctx.reply.refresh(int(each.channel_id), int(each.message_id), fresh)
            for each in messages
            if each.message_id not in self._current
        ]
        with suppress(Refusal):
            return any(await asyncio.gather(*edits)) or len(edits) < len(messages)
        return False

    async def correct_pressed(self, subject: Subject, *, answered: bool) -> None:
        """For a message that no redraw could reach. Its id is learnt, in case one can next time."""
        message = self._ctx.interaction.message
        if not message or str(message.id) in self._current or not views.is_about(message, subject):
            return
        with suppress(Refusal):
            self._party_id, report = await self._ctx.read(_behind_control, subject)
            if not report or (answered and message.flags.ephemeral):
                return
            is_stale = not views.shows(message, self.card(report))
            if is_stale and not answered:
                await self.update(report)
            elif not message.flags.ephemeral:
                self._upkeep.remember(self._party_id, self._message(report.subject, message.id))
                self._stale |= dict.fromkeys([report.subject] * is_stale)

    def _remember(self, subject: Subject, message_id: int | None) -> None:
        if not message_id:
            return
        self._upkeep.remember(self._party_id, self._message(subject, message_id))
        if self._moment and self._upkeep.changed_since(self._party_id, subject, self._moment):
            # Whoever changed it could not yet know of this message.
            self._stale[subject] = None
        else:
            self._current.add(str(message_id))

    def _message(self, subject: Subject, message_id: int) -> Message:
        return Message(subject.id, subject.kind, str(message_id), self._ctx.caller.channel_id)


def _behind_control(turn: Turn, subject: Subject) -> tuple[int, Report | None]:
    return turn.seat.party_id, subjects.behind_control(turn, subject)
