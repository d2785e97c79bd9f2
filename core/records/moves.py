"""The ways in which play changes what a party has. Each carries what it takes to reverse it."""

from dataclasses import dataclass
from typing import Annotated, Any, get_args

import pydantic
from annotated_types import MaxLen
from pydantic_core import CoreSchema, core_schema

from core import limits
from core.bag import Description, Stats, Things, Units
from core.bank import Change
from core.check import Condition
from core.limits import Count, DiscordId, Experience, Id, Name, OptionalName, Signed, Title
from core.records.copies import Copy, PublicText
from core.records.groups import Group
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
class Intervention:
    """The party's point is spent on a plan, or is given back and the plan is open again."""

    plan_id: Id
    spent: bool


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


NpcSheetMoves = Annotated[tuple[SheetMove, ...], MaxLen(limits.NPCS)]


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Notes and NPCs' sheets as an outline has them.

    Notes only in `written` are new, and those only in `replaced` go.
    """

    replaced: Annotated[tuple[Note, ...], MaxLen(limits.NOTES)]
    written: Annotated[tuple[Note, ...], MaxLen(limits.NOTES)]
    sheets: NpcSheetMoves = ()
    # In the database these lists are empty, and what they hold is kept under this id. An export has it.
    bundle_id: Id = 0


NO_CHANGE = Rewrite((), ())


@dataclass(frozen=True, slots=True)
class Unwriting:
    """The opposite of an entry's `Rewrite`, without a second copy of all its notes."""

    entry_id: Id
    note_ids: Annotated[tuple[Id, ...], MaxLen(2 * limits.NOTES)]
    # Those that play had changed since they were written, as they were then.
    replaced: Annotated[tuple[Note, ...], MaxLen(limits.NOTES)] = ()
    sheets: NpcSheetMoves = ()
    bundle_id: Id = 0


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
    # Those whom the GM had put down, where no wounds are kept.
    fallen: Annotated[tuple[Id, ...], MaxLen(limits.FIGHTERS)] = ()


@dataclass(frozen=True, slots=True)
class Action:
    """A fighter uses one of a round's actions, or gets it back. An attack's is kept with its contest."""

    fight_id: Id
    character_id: Id
    round: Count
    used: bool


@dataclass(frozen=True, slots=True)
class Tick:
    note_id: Id
    ticks: Signed
    # Whether the clock is shown from now on, if that changes.
    shown: bool | None = None


@dataclass(frozen=True, slots=True)
class Regrouping:
    """A group splits off, changes its members or rejoins."""

    group_id: Id
    was: Group | None
    now: Group | None
    # A running fight that leaves the rest with it, or comes back with it.
    fight_id: Id = 0


@dataclass(frozen=True, slots=True)
class Rewording:
    """A speech is corrected."""

    entry_id: Id
    was: PublicText
    now: PublicText


# Each is stored with its tag under the key "move", so a tag must never change.
TAGS: dict[type, str] = {
    Change: "bank",
    SheetMove: "sheet",
    ConditionMove: "condition",
    Retirement: "retirement",
    ItemMove: "items",
    NoteMove: "note",
    Knowledge: "knowledge",
    Strain: "strain",
    Debut: "debut",
    PerilUse: "peril",
    Wound: "wound",
    ItemEdit: "item_edit",
    Ending: "ending",
    Absence: "absence",
    Training: "training",
    Handover: "handover",
    Tick: "tick",
    Rewrite: "rewrite",
    Intervention: "intervention",
    Unwriting: "unwriting",
    Action: "action",
    Regrouping: "regrouping",
    Rewording: "rewording",
}
# Database 7 and export 5 had no tags. Each of their moves has one field that none of the others had.
_UNTAGGED = {
    "amount": "bank",
    "before": "sheet",
    "condition": "condition",
    "retired": "retirement",
    "things": "items",
    "note": "note",
    "known": "knowledge",
    "track": "strain",
    "made": "debut",
    "declaration_id": "peril",
    "lost": "wound",
    "was": "item_edit",
    "fight_id": "ending",
    "away": "absence",
    "experience": "training",
    "giver_id": "handover",
    "ticks": "tick",
    "replaced": "rewrite",
}


def tag_of(move: object) -> str | None:
    """The tag of a move, or of one as it is stored."""
    if not isinstance(move, dict):
        return TAGS.get(type(move))
    if "move" in move:
        return str(move["move"])
    return next((_UNTAGGED[field] for field in move if field in _UNTAGGED), None)


def without_tag(move: Any) -> Any:
    return {key: value for key, value in move.items() if key != "move"} if isinstance(move, dict) else move


def _with_tag(move: object, dump: pydantic.SerializerFunctionWrapHandler) -> dict[str, Any]:
    return {"move": tag_of(move), **dump(move)}


def _tagged_schema(union: Any, handler: pydantic.GetCoreSchemaHandler) -> CoreSchema:
    written = core_schema.wrap_serializer_function_ser_schema(_with_tag)
    choices: dict[str, CoreSchema] = {
        TAGS[kind]: core_schema.no_info_before_validator_function(
            without_tag, handler.generate_schema(kind), serialization=written
        )
        for kind in get_args(union)
    }
    return core_schema.tagged_union_schema(choices, tag_of)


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
    | Rewrite
    | Intervention
    | Unwriting
    | Action
    | Regrouping
    | Rewording,
    pydantic.GetPydanticSchema(_tagged_schema),
]
