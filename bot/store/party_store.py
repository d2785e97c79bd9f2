"""Everything that one party owns."""

import sqlite3
from typing import Any

from bot.store.bags import Items
from bot.store.bundles import Bundles
from bot.store.characters import Characters
from bot.store.fights import Blows, Fights
from bot.store.log import Log
from bot.store.messages import Messages
from bot.store.notes import Notes
from bot.store.notices import Notices
from bot.store.play import Calls, Contests, Plans, Sessions
from bot.store.questions import Questions
from bot.store.records import Records


class PartyStore:
    """The one list of a party's tables, for export, import, deletion and forgetting.

    They are in the order that they forget somebody. Those that take several steps come before the
    characters, which they need at each.
    """

    def __init__(self, connection: sqlite3.Connection, party_id: int) -> None:
        self.log = Log(connection, party_id)
        self.items = Items(connection, party_id)
        self.notes = Notes(connection, party_id)
        self.bundles = Bundles(connection, party_id)
        self.contests = Contests(connection, party_id)
        self.fights = Fights(connection, party_id)
        self.blows = Blows(connection, party_id)
        self.calls = Calls(connection, party_id)
        self.characters = Characters(connection, party_id, self.items)
        self.plans = Plans(connection, party_id)
        self.sessions = Sessions(connection, party_id)
        self.questions = Questions(connection, party_id)
        self.notices = Notices(connection, party_id)
        self.messages = Messages(connection, party_id)

    @property
    def exported(self) -> dict[str, Records[Any]]:
        return {name: table for name, table in self.tables.items() if table.is_exported}

    @property
    def tables(self) -> dict[str, Records[Any]]:
        return dict(vars(self))

    def is_empty(self) -> bool:
        return not any(table.any() for table in self.tables.values())
