"""The finishing blow of a tweak fight."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.limits import Id, Name, Score
from core.records.boards import Board
from core.records.log import Entry, Seen
from core.records.party import Party
from core.records.subjects import Subject
from core.rules import Rules
from core.throw import SUCCESSES
from core.tweak import TweakRoll

BlowEnd = Literal["hangs", "stopped", "missed", "landed", "withdrawn"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Blow:
    id: Id
    # The entry that declared its peril.
    entry_id: Id
    victim_id: Id | None
    victim_name: Name
    foe_name: Name
    roll: TweakRoll
    # For those who step in.
    target: Score
    tries: Annotated[tuple[Id, ...], MaxLen(limits.CHARACTERS)] = ()
    fall_id: Id | None = None
    # Blows from before a party could split have none.
    fight_id: Id = 0
    # The last entry before its victim was taken off the board, which the log does not record.
    left_after: Id = 0


@dataclass(frozen=True, slots=True)
class BlowReport:
    """Its state follows from its rolls, so voiding one puts it back."""

    party: Party
    blow: Blow
    tries: tuple[Seen, ...]
    fall: Seen | None
    fight_is_over: bool
    consequences: tuple[Entry, ...]
    # The players in the fight who could still step in.
    ally_ids: tuple[str, ...]
    # Its fight's group and private thread.
    group_id: int
    thread_id: str
    # Its victim died, retired or left the fight while it hung, and the entry if they died.
    is_withdrawn: bool = False
    death_id: int | None = None
    # Once it has struck: the entry that spent the intervention point on it, or whether one still can.
    intervention_id: int | None = None
    can_intervene: bool = False
    # The fight, while this is its newest card.
    ahead: Board | None = None

    @property
    def subject(self) -> Subject:
        return Subject("blow", self.blow.id)

    @property
    def saviour(self) -> Seen | None:
        return next((each for each in self.tries if each.outcome in SUCCESSES), None)

    @property
    def is_waiting(self) -> bool:
        return not (self.saviour or self.fall or self.fight_is_over or self.is_withdrawn)

    @property
    def end(self) -> BlowEnd:
        if self.saviour or self.struck_at:
            return "stopped" if self.saviour else "landed"
        return "missed" if self.fall else "hangs" if self.is_waiting else "withdrawn"

    @property
    def has_landed(self) -> bool:
        return self.fall is not None and self.fall.outcome in SUCCESSES

    @property
    def struck_at(self) -> int | None:
        """The entry at which it landed, or at which its victim died under it."""
        return self.fall.id if self.fall and self.has_landed else self.death_id

    @property
    def run_ended_at(self) -> int | None:
        """The entry that ended its victim's run of setbacks: a stop, a miss or an intervention."""
        if self.saviour:
            return self.saviour.id
        return self.fall.id if self.fall and not self.has_landed else self.intervention_id


@dataclass(frozen=True, slots=True)
class Threat:
    """A finishing blow as the GM weighs it, before it is brought."""

    fight_id: int
    victim_id: int
    victim_name: str
    foe_name: str
    # The first of its rolls, as it could be typed.
    text: str
    # The GM picks one.
    rolls: tuple[TweakRoll, ...]
    rules: Rules
