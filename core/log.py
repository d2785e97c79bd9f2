"""The party's log: every roll and every change."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.bank import Bank, Change
from core.limits import Count, DiscordId, Id, LongText, OptionalName, Remark, Timestamp
from core.throw import Throw

Audience = Literal["table", "thread", "gm", "roller"]
"""Who may see an entry: everyone, one private thread and the GMs, the GMs, or only its maker."""

Kind = Literal[
    "roll",
    "sound",
    "void",
    "bonus",
    "carried",
    "started",
    "rules",
    "gm_added",
    "gm_removed",
    "linked",
    "unlinked",
    "intervention_granted",
    "intervention_removed",
    "intervention_spent",
    "intervention_declined",
    "peril_on",
    "peril_once",
    "peril_off",
    "sheet",
    "renamed",
    "retired",
    "condition_added",
    "condition_cleared",
    "session_started",
    "session_ended",
    "item_added",
    "item_dropped",
    "item_given",
    "item_received",
    "item_made",
    "item_studied",
    "containers",
    "note_revealed",
]

SETBACKS_FOR_A_CUE = 4


@dataclass(frozen=True, slots=True)
class Draw:
    """Dice thrown together from a session's secret: with the secret, enough to throw them again."""

    interaction: DiscordId
    place: Count
    count: Count


@dataclass(frozen=True, slots=True, kw_only=True)
class LoggedRoll:
    throw: Throw
    typed: Remark = ""
    # Empty unless the roll was sealed.
    draws: tuple[Draw, ...] = ()
    bank_after: Bank | None = None
    peril: bool = False
    # A GM rolled for somebody else's character.
    by_proxy: bool = False
    effect: Remark = ""
    revealed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    id: Id
    at: Timestamp
    kind: Kind
    audience: Audience = "table"
    channel_id: DiscordId
    user_id: DiscordId | None = None
    user_name: OptionalName = ""
    # Whom it is about: a character or a person, under the name they had then.
    character_id: Id | None = None
    person_id: DiscordId | None = None
    name: OptionalName = ""
    text: LongText = ""
    changes: Annotated[tuple[Change, ...], MaxLen(2 * limits.CHARACTERS)] = ()
    # Only rolls that the whole table saw are numbered, so secret ones leave no gaps.
    number: Count | None = None
    outcome: OptionalName = ""
    voided: bool = False
    call_id: Id | None = None
    contest_id: Id | None = None
    roll: LoggedRoll | None = None

    @property
    def logged(self) -> LoggedRoll:
        """The roll, for an entry known to be one."""
        if self.roll is None:
            raise ValueError("this entry is not a roll")
        return self.roll

    @property
    def throw(self) -> Throw:
        return self.logged.throw

    @property
    def is_waiting(self) -> bool:
        return self.roll is not None and self.roll.throw.waiting and not self.voided

    @property
    def is_hidden_roll(self) -> bool:
        return self.kind == "roll" and self.audience == "gm" and not self.voided

    @property
    def goes_by_its_roller(self) -> bool:
        """A roll with no character, such as a GM's, bears a person's name."""
        return self.roll is not None and not self.character_id and not self.roll.by_proxy

    @property
    def gains(self) -> Bank:
        return sum((change.amount.gains for change in self.changes), Bank())

    @property
    def losses(self) -> Bank:
        return sum((change.amount.losses for change in self.changes), Bank())
