"""A sheet as text, one entry a line."""

import zlib
from dataclasses import replace
from typing import assert_never

from core.sheet import Armour, Boon, Effect, SavedRoll, Sheet, Shield, Trait, Weapon
from core.sheet_text.edit import Entry, entries_of
from core.text import squash

NOTE = "Note:"


def write_sheet(sheet: Sheet) -> str:
    """Text that reads back as the same sheet."""
    lines = []
    for heading, title in ((None, []), ("attribute", ["Attributes"]), ("skill", ["Skills"])):
        if traits := [trait for trait in sheet.traits if trait.heading == heading]:
            lines += [*title, *map(line_of, traits)]
    lines += [line_of(entry) for entry in entries_of(sheet) if not isinstance(entry, Trait)]
    return "\n".join([*lines, *(f"{NOTE} {note}" for note in sheet.notes)])


def fingerprint(sheet: Sheet) -> int:
    """Tells whether a sheet has changed since a form showed it."""
    # Open forms carry marks from before a shield's full charge was written.
    return (
        zlib.crc32(
            write_sheet(replace(sheet, shield=sheet.shield and replace(sheet.shield, full=None))).encode()
        )
        + 1
    )


def line_of(entry: Entry) -> str:
    if isinstance(entry, Trait):
        return f"{entry.name}: {particulars(entry)}"
    return " ".join(filter(None, [f"{kind_of(entry)}:", entry.name, particulars(entry)]))


def kind_of(entry: Entry) -> str:
    if isinstance(entry, SavedRoll):
        return "Ability" if entry.is_ability else "Roll"
    return entry.kind.title() if isinstance(entry, Boon) else type(entry).__name__


def particulars(entry: Entry) -> str:
    """What follows an entry's name."""
    match entry:
        case Trait():
            value = f"{entry.left}/{entry.value}" if entry.lost else str(entry.value)
            return f"{value} ({entry.paired_with})" if entry.paired_with else value
        case Weapon():
            dice = "" if entry.dice is None else f"{entry.dice}d "
            return f"{dice}({entry.skill})" + (f" {entry.goal:+}" if entry.goal else "")
        case Armour():
            return f"{entry.dice}d"
        case Shield():
            return f"{entry.least}/{entry.most}, {entry.hits_shown} hits"
        case Boon():
            amounts = ((entry.amount, ""), (entry.dice, "d"), (entry.vp, "vp"))
            parts = [f"{amount:+}{unit}" for amount, unit in amounts if amount] or ["+0"]
            parts += [
                ", ".join(entry.skills) or "all",
                (f"but {', '.join(entry.sparing)}" if entry.sparing else ""),
            ]
            return f"({' '.join(filter(None, [*parts, entry.circumstance]))})"
        case SavedRoll():
            return (
                f"= {roll_of(entry)} then {effect_of(entry.effect)}"
                if entry.effect
                else f"= {roll_of(entry)}"
            )
        case _:
            assert_never(entry)


def roll_of(saved: SavedRoll) -> str:
    return f"{saved.text} against {saved.against}" if saved.against else saved.text


def effect_of(effect: Effect) -> str:
    if effect.kind == "heal":
        return f"heal {effect.amount}+vp" if effect.adds_vp else f"heal {effect.amount}"
    if effect.kind != "give":
        return "cure" if effect.kind == "cure" else f"harm {effect.amount}d"
    parts = [f"give {effect.name} {effect.amount:+}"]
    if effect.skills or effect.sparing:
        parts.append(f"on {', '.join(effect.skills) or 'all'}")
    if effect.sparing:
        parts.append(f"but {', '.join(effect.sparing)}")
    if effect.rounds:
        parts.append("for 1 round" if effect.rounds == 1 else f"for {effect.rounds} rounds")
    return " ".join(parts)


def identity(entry: Entry) -> tuple[object, ...]:
    """What makes two entries one, given twice or changed."""
    if isinstance(entry, Armour | Shield):
        return (type(entry),)
    if isinstance(entry, Boon):
        return Boon, squash(entry.name), entry.skills, entry.circumstance
    return type(entry), entry.key if isinstance(entry, Trait) else squash(entry.name)
