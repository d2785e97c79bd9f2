"""A victory campaign of many fights, played through the real actions."""

import random
import sqlite3
from contextlib import closing, suppress

from bot.actions import (
    bags,
    calls,
    conditions,
    deaths,
    experience,
    health,
    party,
    peril,
    sessions,
    sheets,
    shops,
    stage,
    who,
)
from bot.actions.fights import acting, board, ending, roster
from bot.actions.turn import Caller, Turn
from bot.store import database, schema
from core import tracks
from core.records.fights import Aim
from core.records.party import Person, condition_key
from core.refusal import Refusal
from core.sheet_text import read_sheet
from tests.standin.payloads import snowflake
from tests.support.readings import AtOnce, at_once

FIGHTS_AN_EVENING = 20
NAMES = ("Mira", "Tobin", "Kael", "Wren")
_SHEET = "dex 7, wits 5, shoot 5, dodge 3, Vitality 60; Weapons: Pistol 5d; Rolls: Defence = dodge"
_SHIELD = "; Shield: 2/4, 15 hits"


class Campaign:
    """The first user is the GM, and the others play those in `NAMES`."""

    def __init__(self, path, channel_id, users):
        self.path, self.channel_id = path, channel_id
        self.gm, *self.players = (Person(user["id"], user["username"]) for user in users)
        self.chance, self.fights = random.Random(1), 0

    def play_until(self, fights):
        self.path.parent.mkdir(exist_ok=True)
        schema.migrate(self.path, schema.migrations())
        with (
            closing(sqlite3.connect(self.path, isolation_level=None)) as self.connection,
            database.transaction(self.connection, "BEGIN"),
        ):
            if not self.fights:
                self._begin()
            while self.fights < fights:
                self._evening()

    def turn(self, person=None):
        caller = Caller(snowflake(), person or self.gm, self.channel_id)
        return Turn(self.connection, caller, lambda sides: self.chance.randint(1, sides), AtOnce())

    def _begin(self):
        party.start(self.turn(), "The long campaign", "victory")
        party.change_rule(self.turn(), "double_ones", "roll")
        for player, name in zip(self.players, NAMES, strict=False):
            sheets.edit_sheet(self.turn(player), sheets.Subject(name), read_sheet(_SHEET + _SHIELD))
        sheets.edit_sheet(
            self.turn(), sheets.Subject("Thug", npc=True), read_sheet(_SHEET.replace("60", "9"))
        )
        peril.set_intervention(self.turn(), True)

    def _evening(self):
        sessions.start(self.turn())
        conditions.add(self.turn(), "Mira", "Limp", 1, "climb")
        shop = shops.open_shop(self.turn(), "rope 1 silver")
        for _ in range(FIGHTS_AN_EVENING):
            self._fight()
            self._between_fights(shop.entry.id)
        mira = who.own(self.turn(self.players[0]))
        deaths.declare(self.turn(), mira.id)
        deaths.bring_back(self.turn(), mira.id)
        cleared = [condition_key(mira, each) for each in mira.conditions]
        at_once(self.turn(), health.rest, tracks.TRACKS, cleared, None)
        experience.give(self.turn(), None, 1, "")
        sessions.end(self.turn())

    def _fight(self):
        state = roster.bring_in(self.turn(), "3 Thug", None)
        foes, own = (
            [each.id for each in state.standings if each.fighter.is_foe == side] for side in (True, False)
        )
        for attackers, targets in ((foes, own), (own, foes)):
            for attacker in attackers[:3]:
                step = board.running(self.turn()).fight.step
                # A foe may be down by now.
                with suppress(Refusal):
                    acting.aimed_attack(
                        self.turn(), state.fight.id, step, attacker, self.chance.choice(targets), Aim()
                    )
        ending.end(self.turn(), state.fight.id)
        self.fights += 1

    def _between_fights(self, shop_id):
        player = self.chance.choice(self.players)
        stage.say(self.turn(), "The smoke clears.")
        bags.add(self.turn(player), "2 silver", None, None, None, None)
        shops.buy(self.turn(player), shop_id, 0)
        called, _ = calls.open_call(self.turn(), "dodge", "", None, "", 0)
        calls.roll_for_the_rest(self.turn(), called.call.id)
