"""Which messages show which subject. Their ids are saved in the background, so no reply waits for one."""

import logging
import sqlite3
from collections import OrderedDict
from collections.abc import Collection, Iterable

from bot.store.database import Database
from bot.store.messages import Messages
from core.records.subjects import Message, Subject

log = logging.getLogger(__name__)

# Far more than can change while one reply is on its way.
_CHANGES_REMEMBERED = 2000


class Upkeep:
    def __init__(self) -> None:
        self._unsaved: list[tuple[int, Message]] = []
        self._changed_at: OrderedDict[tuple[int, Subject], int] = OrderedDict()
        self._ticks = 0
        self.channels_catching_up: set[str] = set()

    def note_changes(self, party_id: int, subjects: Iterable[Subject]) -> int:
        """Returns the moment, for `changed_since`."""
        self._ticks += 1
        for subject in subjects:
            self._changed_at[party_id, subject] = self._ticks
            self._changed_at.move_to_end((party_id, subject))
        while len(self._changed_at) > _CHANGES_REMEMBERED:
            self._changed_at.popitem(last=False)
        return self._ticks

    def changed_since(self, party_id: int, subject: Subject, moment: int) -> bool:
        return self._changed_at.get((party_id, subject), 0) > moment

    def remember(self, party_id: int, message: Message) -> None:
        self._unsaved.append((party_id, message))

    def unsaved(self, party_id: int, subjects: Collection[Subject]) -> list[Message]:
        return [each for own, each in self._unsaved if own == party_id and each.subject in subjects]

    async def save(self, database: Database) -> None:
        """Store the messages' ids.

        An id that is lost costs little: its message corrects itself at the next press.
        """
        batch = list(self._unsaved)

        def work(connection: sqlite3.Connection) -> None:
            for party_id, message in batch:
                Messages(connection, party_id).add(message)

        try:
            if batch:
                await database.write(work)
        except sqlite3.Error as error:
            log.warning("Some messages' ids were not saved: %s", error)
        saved = set(map(id, batch))
        self._unsaved = [each for each in self._unsaved if id(each) not in saved]
