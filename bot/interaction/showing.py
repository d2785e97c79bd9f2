"""The one place where subjects' cards are sent, and brought up to date."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.actions import subjects
from bot.actions import waits as waiting
from bot.actions.turn import Turn
from bot.cards import log, notices, waits
from bot.cards import subjects as cards
from bot.cards.card import Button, Card
from bot.cards.party import OPEN_PANEL
from bot.interaction import views
from bot.interaction.redrawing import redraw
from bot.interaction.replies import Replies
from bot.interaction.turns import Turns
from core.records.log import Entry
from core.records.reports import Report
from core.records.subjects import Message, Subject
from core.refusal import Refusal

# Discord allows about three edits of old messages in six seconds.
_REDRAWN_AT_ONCE = 3


class Showing:
    """One interaction's part in keeping messages true."""

    def __init__(self, turns: Turns, reply: Replies) -> None:
        self._turns = turns
        self._reply = reply
        self._services = turns.services
        self._upkeep = turns.services.upkeep
        self._must_be_seen: set[Subject] = set()

    def card(self, report: Report) -> Card:
        return cards.card(report, self._services.dice_pictures)

    async def reply(self, report: Report, *, secret: bool = False) -> None:
        if secret:
            await self._reply.private(self.card(report))
        elif self._turns.named_a_secret and self._reply.hides_options:
            await self.apart(notices.name_kept(), report)
        else:
            self._remember(report.subject, await self._reply.public(self.card(report)))

    async def entry(self, entry: Entry, card: Card | None = None, *, secret: bool = False) -> None:
        """Show an entry to those who can see it in the log. `card` is a first telling that says more."""
        card = card or log.announcement(entry)
        elsewhere = entry.audience == "thread" and entry.channel_id != self._turns.caller.channel_id
        if secret or elsewhere or entry.audience == "gm":
            await self._reply.private(card)
        else:
            self._remember(Subject("entry", entry.id), await self._reply.public(card))

    async def post(self, subject: Subject, card: Card) -> bool:
        """Post a report in a message of its own. Returns whether Discord took it."""
        self._remember(subject, message_id := await self._reply.post(card))
        return message_id is not None

    async def apart(self, answer: Card, report: Report) -> None:
        """Answer a command whose options hold a secret, and show the table its report separately."""
        button = notices.show_the_table(report.subject)
        await self._moved(report.subject, await self.announce(answer, self.card(report), button))

    async def announce(self, answer: Card, public: Card, button: Button) -> int | None:
        """Answer privately, and post a card. If that would show the options, the answer gets `button`."""
        reply = self._reply
        if reply.hides_options and reply.lacking:
            await reply.private(notices.held_back(answer, button))
            return None
        await reply.private(answer)
        if not reply.hides_options:
            return await reply.post(public)
        if not (message_id := await reply.post_in_channel(public)):
            await reply.amend(notices.held_back(answer, button))
        return message_id

    async def move_down(self, report: Report) -> bool:
        """Show a subject in a new message, in place of its others. Returns whether Discord took it."""
        await self._moved(report.subject, message_id := await self._reply.public(self.card(report)))
        return message_id is not None

    async def withdraw(self, subject: Subject) -> bool:
        """Delete a subject's messages. Returns False if none is known, or one could not be reached."""
        messages = await self._saved_messages(subject)
        return bool(messages) and await self._delete(messages)

    async def redraw_now(self, subject: Subject) -> bool:
        """Redraw a subject's messages.

        Returns False if none of the subject's messages is known, or one could not be reached.
        """
        messages = await self._messages(subject)
        self._turns.changed[subject] = {each.message_id for each in messages}
        edits = (redraw(self._services, self._turns.party_id, each) for each in messages)
        return bool(messages) and all(await asyncio.gather(*edits))

    @property
    def is_shut_out(self) -> bool:
        return self._services.channels.is_closed(int(self._turns.caller.channel_id))

    async def update(self, report: Report) -> None:
        """Draw a report on the message that was pressed. If that is private, the table is shown it too."""
        self._remember(report.subject, await self._reply.update(self.card(report)))
        if self._reply.pressed_in_private:
            self.publish(report.subject)

    def publish(self, subject: Subject) -> None:
        """See that the table is shown a subject: in a new message, if none of its own can be edited."""
        self._must_be_seen.add(subject)
        self._turns.changed.setdefault(subject, set())

    def step_to_check(self, step: int) -> int | None:
        """The step of the board that was pressed, or None if it is old only because an edit failed."""
        if not (message := self._reply.pressed) or self._reply.pressed_in_private:
            return step
        was_missed = self._services.channels.claim_missed_edit(
            message.id, if_unknown=self._reply.may_be_shut_out
        )
        return None if was_missed else step

    async def call_the_awaited(self) -> None:
        due, self._turns.due = self._turns.due, []
        called = {each for wait in due for each in wait.user_ids}
        if due and not await self._reply.call(waits.call(due), called, OPEN_PANEL):
            await self._turns.change(waiting.call_later, due)

    async def redraw_changed(self) -> None:
        """Redraw the few messages that matter most, and put off the rest."""
        changed, party_id = self._turns.changed, self._turns.party_id
        if not changed:
            return
        stale = [
            each for each in await self._messages(*changed) if each.message_id not in changed[each.subject]
        ]
        stale.sort(key=self._urgency, reverse=True)
        now, later = stale[:_REDRAWN_AT_ONCE], stale[_REDRAWN_AT_ONCE:]
        for message in later:
            self._upkeep.remember(party_id, replace(message, behind=True))
        edited = await asyncio.gather(*(redraw(self._services, party_id, each) for each in now))
        seen = {message.subject for message, is_edited in zip(now, edited, strict=True) if is_edited}
        for subject in self._must_be_seen - seen:
            if not changed[subject]:
                await self._post_anew(subject)

    async def correct_pressed(self, subject: Subject, *, answered: bool) -> None:
        """Redraw the pressed message, which no redraw could reach, and learn its id for next time."""
        message, turns = self._reply.pressed, self._turns
        if (
            not message
            or str(message.id) in turns.changed.get(subject, ())
            or not views.is_about(message, subject)
        ):
            return
        with suppress(Refusal):
            turns.party_id, report = await turns.read(_behind_control, subject)
            if not report or (
                message.flags.ephemeral and (answered or not views.is_a_copy(message, subject))
            ):
                return
            is_stale = not views.shows(message, self.card(report))
            if is_stale and not answered:
                self._remember(report.subject, await self._reply.update(self.card(report)))
            elif not message.flags.ephemeral:
                self._upkeep.remember(turns.party_id, self._message(report.subject, message.id))
                if is_stale:
                    turns.changed.setdefault(report.subject, set())

    def _urgency(self, message: Message) -> tuple[bool, bool, bool, int]:
        pressed, own_id = self._reply.pressed, int(message.message_id)
        is_pressed = pressed is not None and pressed.id == own_id
        return is_pressed, message.subject in self._must_be_seen, message.kind == "fight", own_id

    async def _post_anew(self, subject: Subject) -> None:
        report = await self._turns.read(subjects.report, subject)
        if await self._turns.read(waiting.is_shown_here, report):
            await self.post(subject, self.card(report))

    async def _moved(self, subject: Subject, message_id: int | None) -> None:
        if message_id:
            old = [each for each in await self._saved_messages(subject) if each.message_id != str(message_id)]
            self._remember(subject, message_id)
            await self._delete(old)

    async def _saved_messages(self, subject: Subject) -> list[Message]:
        await self._upkeep.save(self._services.database)
        return await self._messages(subject)

    async def _delete(self, messages: list[Message]) -> bool:
        if messages:
            await self._turns.change(subjects.abandon, messages)
        channels, are_gone = self._services.channels, True
        for each in messages:
            async with channels.turn_to_edit(int(each.message_id)):
                are_gone &= await channels.delete(int(each.channel_id), int(each.message_id))
        return are_gone

    async def _messages(self, *about: Subject) -> list[Message]:
        unsaved = self._upkeep.unsaved(self._turns.party_id, about)
        every = (*unsaved, *await self._turns.read(subjects.messages, about))
        return list({each.message_id: each for each in every}.values())

    def _remember(self, subject: Subject, message_id: int | None) -> None:
        if not message_id:
            return
        turns = self._turns
        self._upkeep.remember(turns.party_id, self._message(subject, message_id))
        if turns.moment and self._upkeep.changed_since(turns.party_id, subject, turns.moment):
            # Whoever changed it could not yet know of this message.
            turns.changed[subject] = set()
        elif subject in turns.changed:
            turns.changed[subject].add(str(message_id))

    def _message(self, subject: Subject, message_id: int) -> Message:
        return Message(subject.id, subject.kind, str(message_id), self._turns.caller.channel_id)


def _behind_control(turn: Turn, subject: Subject) -> tuple[int, Report | None]:
    return turn.seat.party_id, subjects.behind_control(turn, subject)
