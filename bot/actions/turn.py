"""One person's one action on one party, inside one transaction."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self, TypeVar

from bot import languages
from bot.actions.ledger import Ledger
from bot.actions.moves import behaviour_of
from bot.actions.readings import Readings
from bot.actions.settling import Unsettled
from bot.store import interactions
from bot.store.log import Viewer
from bot.store.parties import Seat
from core import limits
from core.dice import Die
from core.phrases import tr
from core.records import events
from core.records.log import Audience, Entry
from core.records.moves import (
    Move,
)
from core.records.party import Listed, Party, Person
from core.refusal import Refusal

T = TypeVar("T")
M = TypeVar("M", bound=Move)
# What a private group may still do that concerns somebody outside it.
_REACHING_OUTSIDERS = ("roll", "void", "item_received")


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and from where."""

    interaction_id: str
    person: Person
    channel_id: str
    # The channel that a thread or forum post is in.
    parent_id: str | None = None
    in_private_thread: bool = False
    manages_server: bool = False
    # Their own, which is spoken where no party has been started.
    language: str = languages.ENGLISH
    # Members whom the options name: by id for a mention, and by folded name for plain text.
    mentioned: Mapping[str, Person] = field(default_factory=dict)
    members: Mapping[str, Person] = field(default_factory=dict)


class AlreadyDone(Exception):
    """Discord delivered an interaction again."""


class Elsewhere(Refusal):
    def __init__(self, character: Listed) -> None:
        super().__init__(
            tr(
                "{name} is with another part of the party. A GM changes that under Party, with Split…",
                name=character.name,
            )
        )


class Turn(Ledger):
    def __init__(
        self, connection: sqlite3.Connection, caller: Caller, die: Die, readings: Readings | None = None
    ) -> None:
        """A turn that writes has `readings`. One without them only looks."""
        super().__init__(
            connection, readings, [caller.channel_id, None if caller.in_private_thread else caller.parent_id]
        )
        self.caller = caller
        self.user = caller.person
        self.die = die
        self.writing = readings is not None
        self.sealed_draws = 0
        self.has_logged = False
        # An option named an NPC whom players know by another name.
        self.named_a_secret = False
        seat = self.parties.seat(caller.channel_id) or self.parties.seat(caller.parent_id)
        if seat and seat.due_bundle:
            raise Unsettled(seat.party_id, seat.due_bundle)
        home = caller.parent_id or caller.channel_id
        # Looking at a channel with no party shows an empty one, and stores nothing.
        self.sit(
            seat or (self.parties.establish(home, Party()) if self.writing else Seat(home, 0, Party(), False))
        )
        languages.speak(self.language)

    @classmethod
    def of_nobody(
        cls, connection: sqlite3.Connection, party_id: int, channel_id: str, die: Die, language: str
    ) -> Self:
        """A look at a party with no rights in it, for drawing its public cards."""
        turn = cls(connection, Caller("", Person("0", "Nobody"), channel_id, language=language), die)
        if turn.seat.party_id != party_id:
            turn.sit(Seat(channel_id, party_id, found(turn.parties.find(party_id)), False))
            languages.speak(turn.language)
        return turn

    def claim_interaction(self) -> None:
        if not interactions.record(self.connection, self.caller.interaction_id, self.now):
            raise AlreadyDone

    @property
    def language(self) -> str:
        return self.party.rules.language if self.party.system else self.caller.language

    @property
    def is_gm(self) -> bool:
        return self.party.has_gm(self.user.id)

    @property
    def acts_as_gm(self) -> bool:
        """Whether the caller may decide as a GM. Where there is no GM, whoever plays decides."""
        return self.is_gm or not self.party.gms

    @property
    def in_own_channel(self) -> bool:
        """Whether the party plays in this very channel, and not in the parent of this thread."""
        return self.seat.channel_id == self.caller.channel_id

    @property
    def audience(self) -> Audience:
        """Who sees what is said here in public."""
        return "thread" if self.caller.in_private_thread and not self.in_own_channel else "table"

    @property
    def place(self) -> str:
        """The id of this private thread, or nothing where the whole table sees."""
        return self.caller.channel_id if self.audience == "thread" else ""

    @property
    def is_at_a_table(self) -> bool:
        """Whether the party or a group plays here. A private thread with no group is only for asides."""
        return self.audience == "table" or self.group is not None

    @property
    def viewer(self) -> Viewer:
        own = self.store.characters.owned_by(self.user.id)
        return Viewer(self.is_gm, self.is_gm, self.caller.channel_id, tuple(each.id for each in own))

    def is_here(self, character: Listed) -> bool:
        return character.is_npc or self.party.has_in(self.group_id, character.id)

    def require_here(self, character: Listed) -> None:
        if not self.is_here(character):
            raise Elsewhere(character)

    def require_within_earshot(self, character: Listed) -> None:
        """Refuse to act on an outsider from a private group's thread, which their player cannot read."""
        if self.place and self.group and character.owner_id != self.user.id:
            self.require_here(character)

    def require_a_table(self) -> None:
        if not self.is_at_a_table:
            raise Refusal(
                tr(
                    "The whole table has to see that, so it cannot be done in a private thread. "
                    "To play here, a GM presses Party and then Split…"
                )
            )

    def require_place(self, place: str | None) -> None:
        """Refuse unless this is the private thread with that id or, for "", a place that all see."""
        if not place:
            self.require_whole_table()
        elif place != self.place:
            raise Refusal(tr("That belongs to a private thread, and can be used only there."))

    def require_gm(self) -> None:
        if not self.party.gms:
            raise Refusal(
                tr("That is for a GM, and this party has none yet. Whoever starts it is its first."),
                "/party start",
            )
        if not self.is_gm:
            raise Refusal(
                tr("That is for this party's GM: {names}.", names=", ".join(gm.name for gm in self.party.gms))
            )

    def require_party(self, party_id: int) -> None:
        if self.seat.party_id != party_id:
            raise Refusal(tr("That party no longer plays here."))

    def require_whole_table(self) -> None:
        if self.audience != "table":
            raise Refusal(tr("The whole table has to see that, so it cannot be done in a private thread."))

    def entry(
        self,
        event: events.Event,
        about: Listed | Person | None = None,
        *changes: Move,
        name: str = "",
        audience: Audience | None = None,
        number: int | None = None,
    ) -> Entry:
        """A log entry for this moment, not yet saved. Anything but a roll about an NPC is for GMs."""
        character, group = about if isinstance(about, Listed) else None, self.group
        if character and not audience and event.kind not in _REACHING_OUTSIDERS:
            self.require_within_earshot(character)
        return Entry(
            id=self.store.log.new_id(),
            at=self.now,
            audience=audience or ("gm" if character and character.is_npc else self.audience),
            channel_id=self.caller.channel_id,
            user_id=self.user.id,
            user_name=self.user.name,
            character_id=character.id if character else None,
            person_id=about.id if isinstance(about, Person) else None,
            name=name or (about.name if about else ""),
            number=number,
            changes=changes,
            event=event,
            group_id=self.group_id,
            apart=tuple(
                own for each in ([group] if group else self.party.groups) for own in each.character_ids
            ),
        )

    def log(
        self,
        event: events.Event,
        about: Listed | Person | None = None,
        *changes: Move,
        secret: bool = False,
    ) -> Entry:
        return self.record(self.entry(event, about, *changes, audience="gm" if secret else None))

    def record(self, entry: Entry) -> Entry:
        """Save a new entry and make its moves, so that each bank is the sum of its log."""
        for move in entry.changes:
            self.make(move)
        return self.note(entry)

    def note(self, entry: Entry) -> Entry:
        """Save a new entry whose moves have been made, as they must be when one depends on another."""
        limits.at_most(len(entry.changes), limits.MOVES, "The limit is {most:,} changes at a time.")
        self.has_logged = True
        self._touch_cards_around(entry)
        return self.store.log.save(entry)

    def make(self, move: M) -> M:
        behaviour = behaviour_of(move)
        behaviour.make(self, move)
        behaviour.redraw(self, move)
        return move


def found(record: T | None) -> T:
    """The record that a button names, which may be gone by the time it is pressed."""
    if record is None:
        raise Refusal(tr("That is not, or no longer, in this channel's party."))
    return record
