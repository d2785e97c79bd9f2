"""Databases the size of years of play."""

import random
import sqlite3
from contextlib import closing

from bot.actions import party, rolls, sessions, sheets
from bot.actions.turn import Caller, Turn
from bot.entropy import system_die
from bot.store import database, schema
from bot.store.log import Log
from core.records.party import Person
from core.sheet_text import read_sheet
from tests.standin.payloads import snowflake
from tests.support.readings import AtOnce

_ROLLS_A_SESSION = 200
_SKILLS = ("climb", "jump", "sneak", "swim")
_LABELS = ("", "", "+1 rain", "need 2", "# across the rooftops", "+1 dark # past the second guard")


def make_party(path, channel_id, users, roll_count):
    """One party, played through the real actions in sealed sessions. The first user is its GM."""
    path.parent.mkdir(exist_ok=True)
    schema.migrate(path, schema.migrations())
    chance = random.Random(1)
    gm, *players = (Person(user["id"], user["username"]) for user in users)
    with (
        closing(sqlite3.connect(path, isolation_level=None)) as connection,
        database.transaction(connection, "BEGIN"),
    ):

        def turn(person):
            return Turn(connection, Caller(snowflake(), person, channel_id), system_die, AtOnce())

        party.start(turn(gm), "The long campaign", "tweak")
        for player in players:
            sheets.edit_sheet(turn(player), sheets.Subject(), read_sheet("climb 4, jump 3, sneak 5, swim 2"))
        for _ in range(roll_count // _ROLLS_A_SESSION):
            sessions.start(turn(gm))
            for _ in range(_ROLLS_A_SESSION):
                text = f"{chance.choice(_SKILLS)} vs {chance.randint(5, 9)} {chance.choice(_LABELS)}"
                rolls.roll(turn(chance.choice(players)), text, None, False)
            sessions.end(turn(gm))


def add_parties(path, party_count, rolls_each):
    """Other tables, as copies of the first party's characters and earliest rolls."""
    with (
        closing(sqlite3.connect(path, isolation_level=None)) as connection,
        database.transaction(connection, "BEGIN"),
    ):
        for _ in range(party_count):
            party_id = connection.execute(
                """INSERT INTO parties (name, system, gms, rules, intervention, peril, peril_reason)
                   SELECT name, system, gms, rules, 0, 'off', '' FROM parties WHERE id = 1"""
            ).lastrowid
            connection.execute("INSERT INTO channels VALUES (?, ?, NULL)", (snowflake(), party_id))
            connection.execute(
                """INSERT INTO characters (party_id, id, name, owner_id, has_sheet, in_use, retired, dice,
                                           points, sheet, conditions)
                   SELECT ?, id, name, owner_id, 1, 1, 0, 0, 0, sheet, conditions
                   FROM characters WHERE party_id = 1""",
                (party_id,),
            )
            connection.execute(
                f"""INSERT INTO log (party_id, {Log.codec.columns})
                    SELECT ?, {Log.codec.columns} FROM log WHERE party_id = 1 AND number <= ?""",
                (party_id, rolls_each),
            )
