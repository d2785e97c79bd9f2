"""Called checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import MaxLen

from core import limits, victory
from core.gate import NOTHING
from core.limits import DiscordId, Id, Score
from core.records.copies import PublicRemark
from core.records.faces import Face
from core.records.log import Entry, Seen
from core.records.party import Character, Party
from core.records.subjects import Subject
from core.rules import Rules
from core.tweak import TweakRoll
from core.victory import VictoryRoll


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    id: Id
    check: TweakRoll | VictoryRoll
    stakes: PublicRemark = NOTHING
    for_everyone: bool
    invited: Annotated[tuple[Id, ...], MaxLen(limits.CALLED_CHARACTERS)] = ()
    # Dire Peril was declared for this check alone.
    peril: bool = False
    closed: bool = False
    channel_id: DiscordId
    # It was called in a private thread.
    in_private: bool = False
    group_id: Id = 0
    # The one roll that each character's is contested with.
    against_id: Id | None = None
    # The VPs that a sustained check takes. Its characters roll round after round.
    total: Score = 0
    # Who had not rolled when it was closed.
    absent: Annotated[tuple[Face, ...], MaxLen(limits.CALLED_CHARACTERS)] | None = None


@dataclass(frozen=True, slots=True)
class CallReport:
    party: Party
    call: Call
    # Voided ones too.
    entries: tuple[Seen, ...]
    waiting: tuple[Face, ...]
    against: Seen | None = None
    consequences: tuple[Entry, ...] = ()
    # Of its last roll or, while it awaits more, of today's peril.
    peril_reason: str = ""
    # The entries that added ranks to a sheet for it.
    ranks_added: tuple[Entry, ...] = ()
    # Those who have been helped, by their ids.
    helped_names: Mapping[int, str] = field(default_factory=dict)

    def contest(self, entry: Entry) -> victory.ContestResult:
        return victory.contest(entry.throw.hits, self.against.throw.hits if self.against else victory.Hits())

    @property
    def gathered(self) -> int:
        """A sustained check's VPs. A fumble empties it."""
        gathered = 0
        for entry in (each for each in self.attempts if not each.is_waiting):
            result = self.contest(entry)
            gathered = (
                0 if entry.outcome == "fumble" else gathered + result.left.vp * (result.winner == "attacker")
            )
        return gathered

    @property
    def is_reached(self) -> bool:
        return 0 < self.call.total <= self.gathered

    @property
    def subject(self) -> Subject:
        return Subject("call", self.call.id)

    @property
    def rolls(self) -> list[Seen]:
        return [entry for entry in self.entries if not entry.voided]

    @property
    def attempts(self) -> list[Seen]:
        """The standing rolls that are no help for another."""
        return [entry for entry in self.rolls if not entry.logged.helps]

    @property
    def awaits_rolls(self) -> bool:
        return not self.call.closed and bool(self.waiting or not self.attempts)

    @property
    def in_peril(self) -> bool:
        """For the rolls to come or, when none are awaited, for all those made."""
        if self.awaits_rolls:
            return self.call.peril or self.party.peril == "on"
        return bool(self.rolls) and all(entry.logged.peril for entry in self.rolls)


@dataclass(frozen=True, slots=True)
class RanksNeeded:
    """A called check names traits that this character's sheet lacks."""

    call: Call
    character: Character
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Offer:
    """A roll, not yet thrown, that may have been meant as the answer to a check."""

    call: Call
    character: Character
    # The check with what they typed beyond it, and the roll that it comes to.
    check: TweakRoll | VictoryRoll
    roll: TweakRoll | VictoryRoll
    rules: Rules


@dataclass(frozen=True, slots=True)
class Helping:
    """A helper has several to choose from."""

    call_id: int
    candidates: tuple[Face, ...]


def help_for(character_id: int, rolls: Sequence[Entry]) -> Entry | None:
    """The help that waits for a character's next roll on a check."""
    for entry in reversed([each for each in rolls if not each.voided]):
        if entry.logged.helps == character_id:
            return entry
        if entry.character_id == character_id:
            break
    return None
