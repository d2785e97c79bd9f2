"""A party and its characters."""

import zlib
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated, Literal, TypeVar

import pydantic
from annotated_types import MaxLen

from core import limits
from core.bag import Containers
from core.bank import Bank
from core.check import Condition
from core.games import Game, game_of
from core.gate import NOTHING
from core.limits import Count, DiscordId, Id, Name, OptionalName
from core.phrases import tr
from core.records.copies import PublicRemark
from core.records.groups import Group
from core.records.sessions import Session
from core.rules import Rules, System
from core.sheet import Sheet

Peril = Literal["off", "on", "once"]


@dataclass(frozen=True, slots=True)
class Person:
    id: DiscordId
    name: Name


@dataclass(frozen=True, slots=True, kw_only=True)
class Party:
    name: Annotated[str, MaxLen(limits.TITLE_LENGTH)] = ""
    system: System | None = None
    gms: Annotated[tuple[Person, ...], MaxLen(limits.GMS)] = ()
    rules: Rules = Rules()
    intervention: bool = False
    peril: Peril = "off"
    peril_reason: PublicRemark = NOTHING
    # The character whose next roll a `once` belongs to, if it is not the GM's.
    peril_for: Id | None = None
    # Peril for one roll ends with that roll, but the table can answer it until a GM closes the moment.
    moment_open: bool = False
    groups: Annotated[tuple[Group, ...], MaxLen(limits.GROUPS)] = ()

    def group(self, group_id: int) -> Group | None:
        """The group with an id, or None for the rest and for a group that has rejoined them."""
        return next((each for each in self.groups if each.id == group_id), None)

    def group_at(self, channel_id: str | None) -> Group | None:
        return next((each for each in self.groups if each.channel_id == channel_id), None)

    def has_in(self, group_id: int, character_id: int) -> bool:
        """Whether a player's character is in a group. One that has rejoined is the rest."""
        if group := self.group(group_id):
            return character_id in group.character_ids
        return all(character_id not in each.character_ids for each in self.groups)

    def with_group(self, group_id: int, group: Group | None) -> "Party":
        others = (each for each in self.groups if each.id != group_id)
        return replace(self, groups=tuple(sorted(filter(None, (*others, group)), key=lambda each: each.id)))

    def has_gm(self, user_id: str | None) -> bool:
        return any(gm.id == user_id for gm in self.gms)

    @property
    def game(self) -> Game:
        return game_of(self.system)

    @property
    def peril_awaits_gm(self) -> bool:
        return self.peril == "once" and not self.peril_for

    @property
    def gm_ids(self) -> tuple[str, ...]:
        return tuple(gm.id for gm in self.gms)

    @property
    def title(self) -> str:
        return self.name or tr("This table")


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    """A character as lists need them. Sheets can be large, so only those picked are read whole."""

    id: Id
    name: Name
    # None for an NPC.
    owner_id: DiscordId | None = None
    # Until its first sheet, a character goes by its player's name in the server.
    has_sheet: bool = False
    in_use: bool = False
    retired: bool = False
    # Left out of checks, fights, shares of money and pings.
    away: bool = False
    # The dead are retired too, and their player cannot bring them back.
    dead: bool = False

    @property
    def is_npc(self) -> bool:
        return self.owner_id is None

    @property
    def label(self) -> str:
        """The name, and what sets the character apart from those whom players play."""
        if self.is_npc:
            return tr("{name} (NPC)", name=self.name)
        if self.dead:
            return tr("{name} (dead)", name=self.name)
        return tr("{name} (retired)", name=self.name) if self.retired else self.name

    @property
    def why_gone(self) -> str:
        return (
            tr("{name} is dead.", name=self.name) if self.dead else tr("{name} has retired.", name=self.name)
        )


L = TypeVar("L", bound=Listed)


@dataclass(frozen=True, slots=True, kw_only=True)
class Character(Listed):
    dice: Count = 0
    points: Count = 0
    experience: Count = 0
    sheet: Sheet = Sheet()
    conditions: Annotated[tuple[Condition, ...], MaxLen(limits.CONDITIONS)] = ()
    containers: Containers = ()
    # What players knew an NPC as when it last left a fight, if that is not its name.
    alias: OptionalName = ""
    # What their items in use do. It is read from the items, and so is neither stored nor exported.
    gear: Annotated[tuple[Sheet, ...], pydantic.Field(exclude=True)] = ()

    @property
    def bank(self) -> Bank:
        return Bank(self.dice, self.points)

    @property
    def equipped(self) -> Sheet:
        """The sheet that they roll and fight with."""
        return reduce(Sheet.using, self.gear, self.sheet)


@dataclass(frozen=True, slots=True)
class CharacterReport:
    character: Character
    bank: Bank
    # None for anyone but a GM.
    setbacks: int | None
    # Whoever is looking is its player or a GM.
    is_theirs: bool = False
    # An NPC's, from the prep.
    reason: str = ""
    about: str = ""


@dataclass(frozen=True, slots=True)
class Status:
    party: Party
    characters: tuple[CharacterReport, ...]
    shared_bank: Bank | None
    session: Session | None
    channel_ids: tuple[str, ...]
    death_is_possible: bool
    # The character whose next roll is in Dire Peril.
    endangered: str


@dataclass(frozen=True, slots=True)
class StagedImport:
    """A file that has been read in, and waits to take a party's place."""

    party: Party
    characters: int
    rolls: int


@dataclass(frozen=True, slots=True)
class Arrival:
    """A party that has just been started or imported."""

    party: Party
    channel_ids: tuple[str, ...]
    # How many other players were playing with no GM.
    taken_over: int = 0
    # For a thread: the channel whose party it played in until now.
    left_behind: str | None = None
    # How many characters' banks came from there with what they earned in the thread.
    banks_carried: int = 0
    to_tell: tuple[str, ...] = ()


def condition_key(character: Listed, condition: Condition) -> str:
    """What a form's list sends for one character's condition."""
    return f"{character.id}-{zlib.crc32(condition.name.encode())}"
