"""Reports on the party from one evening to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.bag import Things
from core.bank import Bank
from core.games import Game
from core.growth import Raise
from core.ready_made import ReadyMade
from core.records.groups import Group
from core.records.log import Entry
from core.records.party import Character, Listed, Party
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
    # The group that plays where the GM is looking, and the names of all who are in any.
    group: Group | None = None
    names: Mapping[int, str] = field(default_factory=dict)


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
class Splitting:
    """Those who could be a group in the place where a GM is."""

    candidates: tuple[Listed, ...]
    is_private: bool
    member_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SecondFight:
    """A fight has been asked for in one place, while another is running elsewhere."""

    running_in: str
    # Those who would be split off, and where they would play.
    leaving: tuple[Listed, ...]
    leaving_for: str
    # A private thread's foes cannot join a fight that the whole table sees.
    can_join: bool
    # The new fight's fighters, as ids that a command could be given.
    named: str
