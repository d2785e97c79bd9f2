"""The ways in which play changes what a party has. Each carries what it takes to reverse it."""

from dataclasses import dataclass
from typing import Annotated

import pydantic
from annotated_types import MaxLen

from core import limits
from core.bag import Description, Stats, Things, Units
from core.bank import Change
from core.check import Condition
from core.limits import Count, DiscordId, Experience, Id, Name, OptionalName, Signed, Title
from core.records.copies import Copy
from core.records.party import Character
from core.records.prep import Note
from core.sheet import Sheet
from core.tracks import Strain


@dataclass(frozen=True, slots=True)
class SheetMove:
    character_id: Id
    # Both are without their counts, and without their notes if those stayed as they were.
    before: Sheet
    after: Sheet


@dataclass(frozen=True, slots=True)
class ConditionMove:
    character_id: Id
    condition: Condition
    gained: bool


@dataclass(frozen=True, slots=True)
class Wound:
    """Only in logs from before `Strain`. It was cut down to what was left, so it cannot be replayed."""

    character_id: Id
    lost: Signed
    shield_hits: Signed = 0


@dataclass(frozen=True, slots=True)
class Debut:
    """A character's first sheet, which names them and puts them in use."""

    character_id: Id
    made: bool
    name: Name
    # What they rolled as before they had a sheet. One who is new has none, and retires if this is undone.
    was_called: OptionalName = ""
    instead_of: Id | None = None


@dataclass(frozen=True, slots=True)
class PerilUse:
    """A roll uses up the Dire Peril that an entry declared for one roll, or gives it back."""

    declaration_id: Id
    used: bool


@dataclass(frozen=True, slots=True)
class Retirement:
    character_id: Id
    retired: bool
    by_death: bool = False


@dataclass(frozen=True, slots=True)
class Absence:
    character_id: Id
    away: bool


@dataclass(frozen=True, slots=True)
class Training:
    """Experience that is gained, or spent."""

    character_id: Id
    experience: Experience


@dataclass(frozen=True, slots=True)
class Handover:
    character_id: Id
    giver_id: DiscordId
    receiver_id: DiscordId


@dataclass(frozen=True, slots=True)
class ItemMove:
    """Between two holders. With no source the things are new, and with no target they are gone."""

    things: Things
    source_id: Id | None
    target_id: Id | None
    units: Units
    type: OptionalName = ""
    # The units and type of the stack that they joined, if they changed those.
    restyled_from: tuple[Units, OptionalName] | None = None
    # The histories of things that are gone, each with its place among them.
    histories: Annotated[tuple[tuple[Id, Count], ...], MaxLen(limits.NOTES)] = ()
    stats: Stats = Sheet()
    # Their name in the target, if a stack of their own name there does something else.
    arrives_as: Title | None = None
    # The holder who has them in use, or had.
    used_by: Id | None = None
    # For a shield, whose hits are counted under it.
    lineage: Id = 0

    @property
    def arriving(self) -> Things:
        return Things(self.arrives_as or self.things.name, self.things.quantity)


@dataclass(frozen=True, slots=True)
class ItemEdit:
    holder_id: Id
    was: Description
    now: Description


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Notes as an outline has them. Those only in `written` are new, and those only in `replaced` go."""

    replaced: Annotated[tuple[Note, ...], MaxLen(limits.NOTES)]
    written: Annotated[tuple[Note, ...], MaxLen(limits.NOTES)]


@dataclass(frozen=True, slots=True)
class NoteMove:
    note: Note
    present: bool
    # The notes that belonged to it, if it is a scene.
    members: Annotated[tuple[Id, ...], MaxLen(limits.NOTES)] = ()


@dataclass(frozen=True, slots=True)
class Knowledge:
    note_id: Id
    # None for everyone.
    knower_id: Id | None
    known: bool
    # What they are given or lose. Logs from before there were copies have none.
    copy: Copy | None = None
    # What it replaces, if they are sent the note again.
    had: Copy | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    """A fight ends and its foes' copies go, or it is taken up again and they come back."""

    fight_id: Id
    ended: bool
    # How the fight stood.
    round: Count
    step: Count
    pending: Annotated[tuple[Id, ...], MaxLen(limits.FIGHTERS)] = ()
    copies: Annotated[tuple[Character, ...], MaxLen(limits.FIGHTERS)] = ()


@dataclass(frozen=True, slots=True)
class Tick:
    note_id: Id
    ticks: Signed
    # Whether the clock is shown from now on, if that changes.
    shown: bool | None = None


# They need no tags, since each has a field that the others lack. The largest is tried first.
Move = Annotated[
    Change
    | SheetMove
    | ConditionMove
    | Retirement
    | ItemMove
    | NoteMove
    | Knowledge
    | Strain
    | Debut
    | PerilUse
    | Wound
    | ItemEdit
    | Ending
    | Absence
    | Training
    | Handover
    | Tick
    | Rewrite,
    pydantic.Field(union_mode="left_to_right"),
]
