"""One party's stored state during one transaction, and the cards that its changes make stale."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec, TypeVar

from bot.actions.readings import Readings
from bot.store.bundles import LargeChange, new_bundle_id
from bot.store.parties import Parties, Seat
from bot.store.party_store import PartyStore
from core import limits
from core.bank import Bank
from core.records import events
from core.records.fights import Fight, Fighter
from core.records.groups import THE_REST, Group
from core.records.log import Entry
from core.records.moves import Training
from core.records.party import Party
from core.records.prep import Clock, Note
from core.records.subjects import Subject, SubjectKind
from core.tracks import Recount, Strain

P = ParamSpec("P")
T = TypeVar("T")
# What decides whether the intervention point can answer a blow.
_BEARING_ON_BLOWS = (*events.ENDING_A_MOMENT, *events.POINT_CHANGES, "fight_started", "fight_ended")

_CHECKS_KEPT_TRUE = 100
_HOLDERS_AT_ONCE = 10


class Ledger:
    def __init__(
        self, connection: sqlite3.Connection, readings: Readings | None, places: Sequence[str | None]
    ) -> None:
        """`places` are the channels whose group plays here, the nearest first."""
        self._places = places
        self.connection = connection
        self._readings = readings
        # The large change that this action asked for, once it has been worked out.
        self.large_change: LargeChange[Any] | None = None
        # That change's bundle, once its move has been made.
        self.bundle_id = 0
        self._put_off: list[Strain | Training | Recount] = []
        self.parties = Parties(connection)
        self.now = int(time.time())
        # Somebody has come into play.
        self.has_a_newcomer = False
        self._has_touched_all = False
        self._changed_at_once: set[int] = set()
        # The subjects whose messages have to be drawn again.
        self.changed: dict[Subject, None] = {}

    def sit(self, seat: Seat) -> None:
        self.seat = seat
        self.party = seat.party
        self.store = PartyStore(self.connection, seat.party_id)

    @property
    def group(self) -> Group | None:
        """The group that plays here. None is the rest."""
        return next(filter(None, map(self.party.group_at, self._places)), None)

    @property
    def group_id(self) -> int:
        return group.id if (group := self.group) else THE_REST

    @property
    def fight(self) -> Fight | None:
        """The fight that is running here."""
        return next((each for each in self.store.fights.running() if each.group_id == self.group_id), None)

    @property
    def fight_id(self) -> int:
        """The id of the fight that is running here, or 0."""
        return fight.id if (fight := self.fight) else 0

    def fighter(self, character_id: int) -> Fighter | None:
        fighter = fight.fighter(character_id) if (fight := self.fight) else None
        return None if fight and fighter and fight.is_left_out(fighter, self.party) else fighter

    @property
    def scene_id(self) -> int | None:
        return group.scene_id if (group := self.group) else self.store.notes.current_scene_id()

    def read(self, reader: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure function that reads somebody's text. Do this before throwing any dice."""
        if self._readings is None:
            return reader(*args, **kwargs)
        reading: T = self._readings.get((reader, args, kwargs))
        return reading

    def leave_a_bundle(self) -> int:
        """Make due whatever this action has left for later, and return its bundle's id, or 0."""
        if not (bundle_id := self.bundle_id or (new_bundle_id() if self._put_off else 0)):
            return 0
        self.store.bundles.add(bundle_id, self._put_off)
        self.parties.make_due(self.seat.party_id, bundle_id)
        return bundle_id

    def put_off_if_many(self, holder_id: int, work: Strain | Training | Recount) -> bool:
        """Leave a change to a character or item for this action's bundle, and return whether it was left.

        An action changes the first few itself, and those in any fight, where the turn depends on them.
        """
        if len(self._changed_at_once) < _HOLDERS_AT_ONCE:
            self._changed_at_once.add(holder_id)
        if not self._readings or holder_id in self._changed_at_once or self.store.fights.holding(holder_id):
            return False
        self._put_off.append(work)
        return True

    def save_party(self, party: Party) -> None:
        if party.peril != self.party.peril:
            self.touch_board()
        self.party = party
        self.parties.save(self.seat.party_id, party)

    def banks_of(self, character_id: int) -> dict[int, Bank]:
        """The banks that a character draws on, their own first."""
        banks = self.store.characters.banks()
        own = {character_id: banks.get(character_id, Bank())}
        return own | banks if self.party.rules.bank == "shared" else own

    def amend(self, entry: Entry) -> Entry:
        self.touch("entry", entry.id)
        for call in self.store.calls.opposed_by(entry.id) if entry.roll and entry.roll.by_proxy else ():
            self.touch("call", call.id)
        self._touch_cards_around(entry)
        return self.store.log.save(entry)

    def touch(self, kind: SubjectKind, subject_id: int | None) -> None:
        """Note that a subject's messages have to be drawn again. A fight's newest card shows it too."""
        # A plan goes when its author is forgotten.
        if not subject_id or (kind == "plan" and not self.store.plans.get(subject_id)):
            return
        if kind == "contest":
            subject_id = self.store.contests.card_id(subject_id)
        self.changed[Subject(kind, subject_id)] = None
        for fight in self.store.fights.running() if kind == "fight" else ():
            if fight.id == subject_id:
                self.changed[fight.newest_card] = None
        # Whether a plan can be approved depends on the blows.
        for plan in self.store.plans.open() if kind == "blow" else ():
            self.touch("plan", plan.id)

    def touch_open_calls(self) -> None:
        """Have the open checks redrawn, since they show who is awaited, and under what peril.

        A check stays open after everybody has rolled, so only the latest are looked at. An older one is put
        right when it is pressed.
        """
        for call_id in self.store.calls.awaiting_rolls(_CHECKS_KEPT_TRUE):
            self.touch("call", call_id)

    def touch_clocks(self, notes: Iterable[Note]) -> None:
        for note in notes:
            if isinstance(note, Clock) and note.shown:
                self.touch("clock", note.id)

    def touch_board(self, character_id: int | None = None) -> None:
        """Note the boards that have a character on them or, with none, every board."""
        for fight in self.store.fights.holding(character_id) if character_id else self.store.fights.running():
            self.touch("fight", fight.id)

    def touch_all_that_waits(self) -> None:
        """Note every card that says whom it waits for. Once is enough, however many characters change."""
        if self._has_touched_all:
            return
        self._has_touched_all = True
        self.touch_open_calls()
        self.touch_board()
        self.touch_blows()
        self.touch_deeds()
        for contest in self.store.contests.latest_unfinished(limits.FIGHTERS):
            self.touch("contest", contest.id)

    def touch_deeds(self) -> None:
        """Have the waiting deeds redrawn.

        An effect that waits for a GM lapses with its target, its fight or what it would cure.
        """
        for entry in self.store.log.awaiting_gm(limits.OPEN_MATTERS):
            self.touch("entry", entry.id)
            self._touch_cards_around(entry)

    def touch_blows(self) -> None:
        for group_id in (THE_REST, *(each.id for each in self.party.groups)):
            for blow in self.store.blows.of_the_last_fight(group_id):
                self.touch("blow", blow.id)

    def _touch_cards_around(self, entry: Entry) -> None:
        for subject in entry.subjects:
            self.touch(subject.kind, subject.id)
        event = entry.event
        if entry.shown_number and not self.party.game.has_turns:
            self.touch_board(entry.character_id)
        elif event.kind in ("renamed", "intervention_spent", "revived"):
            self.touch_board()
        if event.kind == "died":
            for blow in self.store.blows.on(entry.character_id or 0, 0)[-1:]:
                self.touch("blow", blow.id)
        if event.kind in _BEARING_ON_BLOWS:
            self.touch_blows()
        elif isinstance(event, events.Affected) and (cause := self.store.log.get(event.cause_id)):
            self.touch("entry", cause.id)
            self._touch_cards_around(cause)
        elif (
            isinstance(event, events.Consequence)
            and entry.audience != "gm"
            and (roll := self.store.log.get(event.roll_id))
        ):
            self.touch("entry", roll.id)
            self._touch_cards_around(roll)
