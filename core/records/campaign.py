"""Reports on the party from one evening to the next."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.bag import Things
from core.bank import Bank
from core.games import Game
from core.growth import Raise
from core.ready_made import ReadyMade
from core.records.log import Entry
from core.records.party import Character, Party
from core.records.sessions import Session
from core.rules import Rules


@dataclass(frozen=True, slots=True)
class Member:
    character: Character
    purse: tuple[Things, ...]


@dataclass(frozen=True, slots=True)
class Company:
    """One page of the players' characters, for the GM."""

    party: Party
    members: tuple[Member, ...]
    shared_bank: Bank | None
    page: int
    pages: int


@dataclass(frozen=True, slots=True)
class Rested:
    entry: Entry
    # Each character who got anything back, as they were and as they are.
    characters: tuple[tuple[Character, Character], ...]


@dataclass(frozen=True, slots=True)
class Prospects:
    """What a character can afford to improve."""

    character: Character
    game: Game
    rules: Rules
    raises: tuple[Raise, ...]
    # Rides on the controls, which spend nothing once the sheet or the costs have changed.
    mark: int


@dataclass(frozen=True, slots=True)
class Offered:
    """The ready-made characters, each under the key that its button carries."""

    characters: dict[int, ReadyMade]
    # By the same keys: the notes of those that an outline brought.
    note_ids: dict[int, int]


@dataclass(frozen=True, slots=True)
class Story:
    """What the whole table saw of some stretch of play."""

    beats: tuple[Entry, ...]
    # The foes of each fight, by the entry that began it.
    foes: Mapping[int, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Recap:
    session: Session
    seconds: int
    story: Story
