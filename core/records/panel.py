"""One person's view of the table."""

from dataclasses import dataclass

from core.bank import Bank
from core.records.log import Around, Entry
from core.records.party import Character, Party
from core.records.waits import Wait
from core.rules import System
from core.sheet import Trait, known_attribute
from core.tweak import TweakRoll
from core.victory import VictoryRoll


@dataclass(frozen=True, slots=True)
class Panel:
    party: Party
    is_gm: bool
    waits: tuple[Wait, ...]
    # None until they have a sheet.
    character: Character | None
    bank: Bank
    # The rolls that get a button, as they would be typed.
    usual: tuple[str, ...]
    # The latest entries since they last acted, and whether there are more.
    missed: tuple[Entry, ...]
    missed_more: bool
    around: Around
    # The fight that their character is in.
    fight_id: int | None


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A skill or a saved roll, and what is chosen to go with it."""

    name: str
    # 0 is the usual one.
    target: int = 0
    modifier: int = 0
    spend: Bank = Bank()

    @property
    def text(self) -> str:
        modifier = f"{self.modifier:+}" * bool(self.modifier)
        spend = f"spend {self.spend.dice}d {self.spend.points}p" * bool(self.spend)
        return " ".join(filter(None, [self.name, modifier, f"vs {self.target}" * bool(self.target), spend]))


@dataclass(frozen=True, slots=True)
class Adjusted:
    party: Party
    character: Character
    bank: Bank
    adjustment: Adjustment
    roll: TweakRoll | VictoryRoll


@dataclass(frozen=True, slots=True)
class Cast:
    """What a GM's forms list."""

    party: Party
    players: tuple[Character, ...]
    npcs: tuple[Character, ...]


def skills_of(character: Character, system: System | None) -> list[Trait]:
    """Best first, with attributes after every skill. Tracks are left out."""
    sheet = character.sheet
    tracks = (sheet.vitality, sheet.wyrd) if system == "victory" else ()
    rollable = (trait for trait in sheet.traits if trait not in tracks)
    return sorted(rollable, key=lambda trait: (bool(known_attribute(trait.name)), -trait.value))


def rollable_names(character: Character, system: System | None) -> list[str]:
    """Saved rolls, and then skills, each once."""
    parts = (character.sheet.rolls, skills_of(character, system))
    return list(dict.fromkeys(each.name for part in parts for each in part))
