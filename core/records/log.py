"""The party's log: every roll and every change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Literal, Self

from annotated_types import MaxLen

from core import limits
from core.bank import Bank, Change
from core.limits import Count, DiscordId, Id, OptionalName, Timestamp
from core.records.attacks import Contest
from core.records.boards import Board
from core.records.deeds import DeedReport
from core.records.events import (
    Bought,
    Consequence,
    Consumed,
    Deed,
    Event,
    Looted,
    Regrouped,
    Revived,
    Rolled,
    SheetEdited,
    Undone,
)
from core.records.faces import Figure
from core.records.journals import Learnt
from core.records.kinds import EXCHANGE, KINDS, Undoing
from core.records.moves import ItemMove, Knowledge, Move, Training
from core.records.party import Party
from core.records.subjects import Subject, SubjectKind
from core.throw import Throw

Audience = Literal["table", "thread", "gm", "roller"]
"""Who may see an entry: everyone, one private thread and the GMs, the GMs, or only its maker."""

SETBACKS_FOR_A_CUE = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    id: Id
    at: Timestamp
    audience: Audience = "table"
    channel_id: DiscordId
    user_id: DiscordId | None = None
    user_name: OptionalName = ""
    # Whom it is about: a character or a person, under the name they had then.
    character_id: Id | None = None
    person_id: DiscordId | None = None
    name: OptionalName = ""
    # Only rolls that the whole table saw are numbered, so secret ones leave no gaps.
    number: Count | None = None
    voided: bool = False
    changes: Annotated[tuple[Move, ...], MaxLen(limits.MOVES)] = ()
    event: Event
    # In a split party: its group, and who was in that. For the rest, who was absent.
    group_id: Id = 0
    apart: Annotated[tuple[Id, ...], MaxLen(limits.GROUPS * limits.CALLED_CHARACTERS)] = ()

    def was_witnessed_by(self, character_id: int) -> bool:
        return (character_id in self.apart) == bool(self.group_id)

    def beside(self, other: "Entry") -> Self:
        """This entry in another's place, for those who saw that one."""
        return replace(
            self,
            audience=other.audience,
            channel_id=other.channel_id,
            group_id=other.group_id,
            apart=other.apart,
        )

    @property
    def place(self) -> str | None:
        """The id of its private thread, "" if the whole table sees it, or None if it is behind the screen."""
        return {"table": "", "thread": self.channel_id}.get(self.audience)

    @property
    def shown_number(self) -> int | None:
        """A group in a private thread numbers its own rolls."""
        return self.number or (self.roll.own_number if self.roll else None)

    @property
    def roll(self) -> Rolled | None:
        return self.event if isinstance(self.event, Rolled) else None

    @property
    def logged(self) -> Rolled:
        """The roll, for an entry known to be one."""
        if not isinstance(self.event, Rolled):
            raise ValueError("this entry is not a roll")
        return self.event

    @property
    def throw(self) -> Throw:
        return self.logged.throw

    @property
    def outcome(self) -> str:
        return self.logged.outcome

    @property
    def is_waiting(self) -> bool:
        return self.roll is not None and self.throw.waiting and not self.voided

    @property
    def is_hidden_roll(self) -> bool:
        return self.roll is not None and self.audience == "gm" and not self.voided

    @property
    def tells_words(self) -> bool:
        """Whether it gave players something to read: a speech, a passage or a note."""
        gives_a_note = any(isinstance(move, Knowledge) and move.known for move in self.changes)
        return gives_a_note or self.event.kind in ("read_aloud", "said")

    @property
    def invites_consequence(self) -> bool:
        if not self.roll or not self.character_id or self.voided or self.audience in ("gm", "roller"):
            return False
        is_costly = self.outcome in ("awkward_success", "critical_failure")
        return (is_costly or self.roll.is_a_step) and not self.throw.is_practice

    @property
    def deed(self) -> Deed | None:
        return self.event.deed if isinstance(self.event, Rolled | Consumed) else None

    @property
    def shown_on(self) -> Subject:
        """The subject whose card shows this roll to the table."""
        rolled = self.logged
        homes: dict[SubjectKind, int | None] = {
            "call": rolled.call_id,
            "contest": rolled.contest_id,
            "blow": rolled.blow_id,
        }
        return next((Subject(kind, own) for kind, own in homes.items() if own), Subject("entry", self.id))

    @property
    def subjects(self) -> list[Subject]:
        """The others whose cards tell of this entry."""
        if isinstance(self.event, Looted) and self.event.loot_id:
            return [Subject("loot", self.event.loot_id)]
        if isinstance(self.event, Revived) and self.event.plan_id:
            return [Subject("plan", self.event.plan_id)]
        if isinstance(self.event, SheetEdited) and self.event.call_id:
            return [Subject("call", self.event.call_id)]
        if isinstance(self.event, Bought):
            return [Subject("entry", self.event.shop_id)]
        return [self.shown_on] if self.roll and self.shown_on.kind != "entry" else []

    @property
    def goes_by_its_roller(self) -> bool:
        """Whether it bears a person's name, as a roll with no character does."""
        return self.roll is not None and not self.character_id and not self.logged.by_proxy

    @property
    def undoing(self) -> Undoing | None:
        """How it can be undone. Damaging an item exchanges it for a damaged one."""
        is_damage = isinstance(self.event, Consequence) and self.event.how == "damaged"
        return EXCHANGE if is_damage else KINDS[self.event.kind].undoing

    @property
    def is_reversible(self) -> bool:
        """Whether it can be undone. Reversing a void brings its entry back, to be voided anew if need be."""
        if self.voided or self.audience == "roller" or not self.undoing:
            return False
        if isinstance(self.event, Undone):
            return self.event.of != "void" and bool(self.event.targets or self.event.number)
        return bool(self.changes) or not self.undoing.needs_moves

    @property
    def concerned_ids(self) -> list[int]:
        """The characters whose banks, experience, shares of money or group it changed."""
        ids = [move.character_id for move in self.changes if isinstance(move, Change | Training)]
        if self.event.kind == "money_split":
            shares = (move.target_id for move in self.changes if isinstance(move, ItemMove))
            ids = [each for each in (self.character_id, *shares) if each]
        if isinstance(self.event, Regrouped):
            ids = list(self.event.character_ids)
        return list(dict.fromkeys(ids))

    @property
    def bank_changes(self) -> list[Change]:
        return [change for change in self.changes if isinstance(change, Change)]

    @property
    def gains(self) -> Bank:
        return sum((change.amount.gains for change in self.bank_changes), Bank())

    @property
    def losses(self) -> Bank:
        return sum((change.amount.losses for change in self.bank_changes), Bank())


@dataclass(frozen=True, slots=True, kw_only=True)
class Seen(Entry):
    """An entry as cards get it. However one is made, an NPC's public roll keeps only its dice and numbers."""

    def __post_init__(self) -> None:
        # Damage holds the armour and shield of whoever takes it, who may be an NPC.
        if (rolled := self.roll) and (rolled.veiled or (rolled.aftermath and not rolled.aftermath.track)):
            deed = rolled.deed and replace(rolled.deed, effect=None)
            object.__setattr__(self, "event", replace(rolled, throw=rolled.throw.veiled, typed="", deed=deed))

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(**{each.name: getattr(entry, each.name) for each in fields(entry)})


@dataclass(frozen=True, slots=True)
class Around:
    """What entries refer to by id, for telling of them."""

    names: Mapping[int, str] = field(default_factory=dict)
    contests: Mapping[int, Contest] = field(default_factory=dict)
    # What voids took back, and the attacks that damage came from.
    entries: Mapping[int, Entry] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Reversal:
    # The entry picked, and then those that fell with it.
    entries: tuple[Entry, ...]
    # None when nothing at all could be taken back.
    notice: Entry | None
    around: Around
    # What stands again, if the entry picked was itself an undo.
    restored: tuple[Entry, ...] = ()
    # How those whom it touched stand now.
    figures: tuple[Figure, ...] = ()
    # A sentence about each thing that could not be taken back.
    stays: tuple[str, ...] = ()
    # Consequences that stand although their roll does not, since what they damaged has moved on.
    left_standing: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class EntryReport:
    party: Party
    entry: Seen
    peril_reason: str = ""
    consequences: tuple[Entry, ...] = ()
    # The clue or handout that it revealed to all.
    revealed: Learnt | None = None
    # For a shop: the latest, oldest first.
    purchases: tuple[Entry, ...] = ()
    # The fight, while this is its newest card.
    ahead: Board | None = None
    # For a void: what it took back.
    reversal: Reversal | None = None
    deed: DeedReport | None = None

    @property
    def subject(self) -> Subject:
        return Subject("entry", self.entry.id)


@dataclass(frozen=True, slots=True)
class LogPage:
    """Entries, newest first."""

    entries: tuple[Entry, ...]
    around: Around
    character_id: int | None
    has_older: bool
    has_newer: bool
    viewer_id: str
