"""Running actions for one caller, and noting what they changed."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot import languages
from bot.actions import calls, large_changes, waits
from bot.actions.fights import board
from bot.actions.readings import KEPT_CHANGING, Readings, Unread
from bot.actions.turn import Caller, Turn
from bot.interaction import bundling
from bot.interaction.services import Services
from core.records.subjects import Subject
from core.records.waits import Wait
from core.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
_PLACES_REMEMBERED = 10_000
_MOST_BUNDLES = 5


class Turns:
    def __init__(self, caller: Caller, services: Services) -> None:
        self.caller = caller
        self.services = services
        self.saved = self.named_a_secret = False
        # The party of the last change, and that change's place among all that the bot has made.
        self.party_id = self.moment = 0
        # Each subject that has changed, with the ids of the messages that have been drawn since.
        self.changed: dict[Subject, set[str]] = {}
        # Those who are to be called.
        self.due: list[Wait] = []

    async def change(self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action as one transaction, which is on disk when this returns."""

        def work(turn: Turn) -> tuple[Turn, T, list[Wait]]:
            if not self.saved:
                turn.claim_interaction()
            result = action(turn, *args, **kwargs)
            if turn.has_a_newcomer:
                calls.admit_newcomers(turn)
            if any(each.kind == "fight" for each in turn.changed):
                board.keep_time(turn)
            if not turn.has_logged:
                turn.parties.revise(turn.seat.party_id)
            return turn, result, waits.to_call(turn)

        turn, result, due = await self._commit(work)
        self._speak(turn.language)
        self.named_a_secret |= turn.named_a_secret
        self.party_id = turn.seat.party_id
        self.moment = self.services.upkeep.note_changes(self.party_id, turn.changed)
        self.changed |= {subject: set() for subject in turn.changed}
        self.due += due
        return result

    async def _commit(self, work: Callable[[Turn], T]) -> T:
        """Try a change until it has all that it needs, doing its slow parts outside the transaction."""
        database, readings, bundles = self.services.database, Readings(), list[large_changes.Bundled]()
        # The party of each bundle, by the bundle's id.
        to_settle: dict[int, int] = {}

        def attempt(connection: sqlite3.Connection) -> T:
            turn = Turn(connection, self.caller, self.services.die, readings)
            if bundles:
                bundles[-1].offer_to(turn)
            result = work(turn)
            to_settle[turn.leave_a_bundle()] = turn.seat.party_id
            return result

        try:
            while True:
                try:
                    result = await bundling.when_settled(database, partial(database.write, attempt))
                    self.saved = True
                    return result
                except Unread as unread:
                    await asyncio.to_thread(readings.prepare, unread)
                except large_changes.NotWorkedOut as asked:
                    if len(bundles) == _MOST_BUNDLES:
                        raise Refusal(KEPT_CHANGING()) from None
                    bundle = await self.read(large_changes.bundled, *bundling.arguments_of(asked))
                    bundles.append(bundle)
                    to_settle[bundle.id] = bundle.party_id
                    await bundling.store(database, bundle.party_id, bundle.rows)
        finally:
            # One that was made due is carried out, and any other is deleted.
            for bundle_id in filter(None, reversed(to_settle)):
                await bundling.settle(database, to_settle[bundle_id], bundle_id)

    async def read(self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action that only looks. It runs off the event loop, so a long card is best drawn in it."""

        def work(connection: sqlite3.Connection) -> T:
            return action(Turn(connection, self.caller, self.services.die), *args, **kwargs)

        return await self.services.read(self.caller.parent_id or self.caller.channel_id, work)

    async def take_up_the_language(self) -> None:
        """Speak the language of this place. It is remembered, so that a roll needs no extra read."""
        remembered, place = self.services.languages, (self.caller.channel_id, self.caller.language)
        if not (language := remembered.get(place)):
            language = await self.read(lambda turn: turn.language)
            if len(remembered) >= _PLACES_REMEMBERED:
                remembered.clear()
            remembered[place] = language
        languages.speak(language)

    def _speak(self, language: str) -> None:
        """After a change. A party has several places, so a new language is looked up afresh in all."""
        if language != languages.in_use():
            self.services.languages.clear()
            languages.speak(language)
