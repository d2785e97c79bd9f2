"""What actions hand to cards, where one record is not enough."""

from collections.abc import Mapping
from dataclasses import dataclass

from core import victory
from core.bag import Bag, Item
from core.bank import Bank
from core.check import Condition
from core.log import Entry
from core.party import Character, Party
from core.play import Call, Contest, Plan, Session
from core.prep import Note, Prep
from core.refusal import Refusal
from core.rules import Rules, System
from core.sheet import Sheet
from core.sheet_text import Merged, SheetEdit
from core.throw import Roll
from core.tweak import TweakRoll


@dataclass(frozen=True, slots=True)
class RollReport:
    party: Party
    entry: Entry


@dataclass(frozen=True, slots=True)
class CharacterReport:
    character: Character
    bank: Bank
    # None for anyone but a GM.
    setbacks: int | None


@dataclass(frozen=True, slots=True)
class Status:
    party: Party
    characters: tuple[CharacterReport, ...]
    shared_bank: Bank | None
    session: Session | None
    channel_ids: tuple[str, ...]
    death_is_possible: bool


@dataclass(frozen=True, slots=True)
class SheetChange:
    character: Character
    edit: SheetEdit
    merged: Merged
    before: Sheet
    system: System | None
    from_form: bool
    # The player had a character already, and this is one more.
    is_another: bool


@dataclass(frozen=True, slots=True)
class ConditionAdded:
    entry: Entry
    condition: Condition
    # What it touches on the character's sheet.
    touched: tuple[str, ...]
    # An earlier condition of the same name.
    namesake: str


@dataclass(frozen=True, slots=True)
class PlanReport:
    party: Party
    plan: Plan


@dataclass(frozen=True, slots=True)
class CallReport:
    party: Party
    call: Call
    rolls: tuple[Entry, ...]
    waiting: tuple[Character, ...]


@dataclass(frozen=True, slots=True)
class RanksNeeded:
    """A called check names traits that this character's sheet lacks."""

    call: Call
    character: Character
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Spending:
    call: Call
    character: Character
    roll: TweakRoll
    bank: Bank
    rules: Rules


@dataclass(frozen=True, slots=True)
class ContestReport:
    party: Party
    contest: Contest
    attack: Entry
    defence: Entry | None
    damage: Entry | None
    # The defender's player; None when a GM answers.
    defender_user_id: str | None

    @property
    def rolls(self) -> tuple[Entry, ...]:
        return (self.attack, self.defence) if self.defence else (self.attack,)

    @property
    def voided(self) -> bool:
        return any(entry.voided for entry in self.rolls)

    @property
    def waiting_roll(self) -> Entry | None:
        return next((entry for entry in self.rolls if entry.is_waiting), None)

    @property
    def result(self) -> victory.ContestResult | None:
        if not self.contest.answered or self.waiting_roll or self.voided:
            return None
        return victory.contest(
            self.attack.throw.hits, self.defence.throw.hits if self.defence else victory.Hits()
        )

    @property
    def victor(self) -> Entry | None:
        winner = self.result.winner if self.result else "none"
        return {"attacker": self.attack, "defender": self.defence, "none": None}[winner]


@dataclass(frozen=True, slots=True)
class Voided:
    roll: Entry
    notice: Entry
    call: CallReport | None
    # A contest whose damage can now be rolled again.
    reopened: ContestReport | None


@dataclass(frozen=True, slots=True)
class LogPage:
    """Entries, newest first."""

    entries: tuple[Entry, ...]
    character_id: int | None
    has_older: bool
    has_newer: bool


@dataclass(frozen=True, slots=True)
class Recap:
    session: Session
    outcomes: Mapping[str, int]
    highlights: tuple[Entry, ...]
    status: Status


@dataclass(frozen=True, slots=True)
class Suggestion:
    shown: str
    value: str


@dataclass(frozen=True, slots=True)
class Preview:
    """A roll being typed, as it would be read."""

    typed: str
    reading: Roll | Refusal
    rules: Rules


@dataclass(frozen=True, slots=True)
class BagChange:
    """What happened, and the bags as they then stand."""

    entries: tuple[Entry, ...]
    bags: tuple[Bag, ...]
    # The stack that a gift joined, when that changed the space that it takes.
    resized_by: Item | None = None

    @property
    def secret(self) -> bool:
        return any(bag.secret for bag in self.bags)


@dataclass(frozen=True, slots=True)
class Study:
    """The same, short of a success, whether or not the item has a history."""

    character: Character
    item: Item
    learned: tuple[Note, Entry] | None = None


@dataclass(frozen=True, slots=True)
class NoteReport:
    note: Note
    prep: Prep
    replaced: Note | None = None
    # A recipe's skill is on no sheet.
    skill_unknown: bool = False


@dataclass(frozen=True, slots=True)
class Journal:
    character: Character
    notes: tuple[Note, ...]


@dataclass(frozen=True, slots=True)
class StagedImport:
    """A file that has been read in, and waits to take a party's place."""

    party_id: int
    party: Party
    characters: int
    rolls: int
