"""What a pasted text asks for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from core import limits
from core.sheet import Armour, Boon, SavedRoll, Sheet, Shield, Trait, Weapon

Entry = Trait | Weapon | Armour | Shield | Boon | SavedRoll


@dataclass(frozen=True, slots=True)
class Doubt:
    """A line that looks as if it should have been read, and why it was not."""

    line: str
    cause: str


@dataclass(frozen=True, slots=True)
class Shift:
    name: str
    amount: int


@dataclass(frozen=True, slots=True)
class SheetEdit:
    traits: tuple[Trait, ...] = ()
    removals: tuple[str, ...] = ()
    # The lines that became notes because they were nothing else, doubtful ones included.
    skipped: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # Everything but the traits.
    rest: Sheet = Sheet()
    shifts: tuple[Shift, ...] = ()
    headings: tuple[str, ...] = ()
    experience: int | None = None
    # The names of stored traits that the text gives again, as experience or money.
    superseded: tuple[str, ...] = ()
    # The abilities that it only names, which became notes.
    unset: tuple[str, ...] = ()


def entries_of(sheet: Sheet) -> list[Entry]:
    worn = (each for each in (sheet.armour, sheet.shield) if each)
    return [*sheet.traits, *sheet.weapons, *worn, *sheet.boons, *sheet.rolls]


def sheet_of(entries: Collection[Entry], notes: Iterable[str]) -> Sheet:
    sheet = Sheet(
        tuple(each for each in entries if isinstance(each, Trait)),
        tuple(each for each in entries if isinstance(each, Weapon)),
        next((each for each in entries if isinstance(each, Armour)), None),
        next((each for each in entries if isinstance(each, Shield)), None),
        tuple(each for each in entries if isinstance(each, Boon)),
        tuple(each for each in entries if isinstance(each, SavedRoll)),
        tuple(dict.fromkeys(notes)),
    )
    limits.at_most(len(sheet.traits), limits.TRAITS, "The limit is {most:,} traits a sheet.")
    limits.at_most(len(sheet.weapons), limits.WEAPONS, "The limit is {most:,} weapons a sheet.")
    limits.at_most(len(sheet.boons), limits.BOONS, "The limit is {most:,} named modifiers a sheet.")
    limits.at_most(len(sheet.rolls), limits.SAVED_ROLLS, "The limit is {most:,} saved rolls a sheet.")
    limits.at_most(len(sheet.notes), limits.SHEET_NOTES, "The limit is {most:,} lines of notes a sheet.")
    limits.at_most(
        sum(map(len, sheet.notes)),
        limits.SHEET_NOTES_LENGTH,
        "The limit is {most:,} characters of notes a sheet.",
    )
    return sheet
