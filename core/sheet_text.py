"""Sheets as people paste them, and back again."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from core import limits
from core.refusal import Refusal
from core.sheet import Sheet, Trait, TraitKind, known_attribute
from core.text import LETTER, capitalised, fold_character, one_line, printable, shortened, squash

# A word may come first, as in `Learned skills`.
_HEADING = re.compile(
    r"^\W*(?:[a-z']+\s+(?=[a-z]+s\b))?(?:(attribute|characteristic)|skill)s?\b(?!\s*[(\d])[\s:=-]*", re.I
)
# `(6)`, `x6` and `6d10` are all just 6, and `and` is a comma.
_DRESSED_NUMBER = re.compile(r"[(\[]\s*(\d+)\s*[)\]]|(?<=\s)[x×](\d+)\b|\b(\d+)d(?:10|20)?\b")
_AND = re.compile(r"(?<=[\d),])\s+and\s", re.I)
_BULLET = re.compile(r"^\W*\d+[.)]\s+(?=\D)")
_REMOVAL = re.compile(r"^\W*(?:remove|delete)\s+(\D+)$|^(\D+?)[\s:=]+(?:none|remove|delete)$", re.I)
_FROM_A_SPREADSHEET = re.compile(r"\W*(?:totals?|sum)\W+\d+$|#DIV/0!", re.I)
_CELL_BREAK = re.compile(r"[,;|\t](?![^()]*\))")
_VALUE = r"\+?(?P<value>\d+)(?:\.0+)?(?![.,/]?\d)\.?"
_PAIRING = r"(?:\s*\((?P<pairing>[^()\d]*)\))?"
# A name runs up to its number. One that holds digits, such as M16, needs a colon after it.
_TRAIT = re.compile(
    rf"[^\w]*(?:(?P<coded>{LETTER}+-?\d+)\s*[:=]|(?P<name>{LETTER}[^\d:=]*+)[:=]?)\s*(?P<minus>-)?{_VALUE}{_PAIRING}"
)
_NUMBER_CELL = re.compile(rf"-?{_VALUE}{_PAIRING}")
_BRACKETED = re.compile(r"(?P<name>.+?)\s*\((?P<pairing>[^()]+)\)")


@dataclass(frozen=True, slots=True)
class SheetEdit:
    """What a pasted text asks for."""

    traits: tuple[Trait, ...] = ()
    removals: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()


def read_sheet(text: str) -> SheetEdit:
    """Read a pasted sheet. One bad line refuses all of it, so a sheet is never half changed."""
    limits.at_most(len(text), limits.SHEET_LENGTH, "characters a pasted sheet")
    traits: dict[str, Trait] = {}
    removals, skipped = [], []
    heading: TraitKind | None = None
    for cell in _cells(text):
        if (marker := _HEADING.match(cell)) and _opens_section(marker):
            heading, cell = "attribute" if marker[1] else "skill", cell[marker.end() :]
        if removal := _REMOVAL.match(cell):
            removals.append(removal[1] or removal[2])
        elif re.search(r"\d", cell) and not _FROM_A_SPREADSHEET.match(cell):
            for trait in _traits(cell, heading):
                _add(traits, trait)
                heading = trait.heading
        elif squash(cell):
            skipped.append(shortened(cell, limits.NAME_LENGTH))
    limits.at_most(len(traits), limits.TRAITS, "traits a sheet")
    return SheetEdit(tuple(traits.values()), tuple(removals), tuple(skipped))


def write_sheet(sheet: Sheet) -> str:
    """Text that reads back as the same sheet."""
    lines = []
    for heading, title in ((None, []), ("attribute", ["Attributes"]), ("skill", ["Skills"])):
        if traits := [trait for trait in sheet.traits if trait.heading == heading]:
            lines += title
            lines += [
                f"{t.name}: {t.value}" + (f" ({t.paired_with})" if t.paired_with else "") for t in traits
            ]
    return "\n".join(lines)


def fingerprint(sheet: Sheet) -> int:
    """Tells whether a sheet has changed since a form showed it."""
    return zlib.crc32(write_sheet(sheet).encode()) + 1


def _opens_section(marker: re.Match[str]) -> bool:
    """`Skills climb 4` opens a section, while `Skill Focus 2` and `Skills: 2` are traits."""
    rest = marker.string[marker.end() :]
    return not rest or (not rest[0].isdigit() and bool(re.search(r"s\b|:", marker[0].lower())))


def _cells(text: str) -> Iterator[str]:
    """The text cut at its separators, with a name and a number in cells of their own put together."""
    lines = [_BULLET.sub("", _plain(line)) for line in text.splitlines()]
    rows = [[cell for part in _CELL_BREAK.split(line) if (cell := one_line(part))] for line in lines]
    rows = [row for row in rows if row]
    while rows:
        row = rows.pop(0)
        if rows and len(rows[0]) == len(row) and all(map(_NUMBER_CELL.fullmatch, rows[0])):
            row = [cell for pair in zip(row, rows.pop(0), strict=True) for cell in pair]
        while row:
            cell = row.pop(0)
            if row and _NUMBER_CELL.fullmatch(row[0]) and not re.search(r"(?:^|[\s:=])\d", cell):
                cell = f"{cell.rstrip(':=')}: {row.pop(0)}"
                if len(row) == 1 and known_attribute(row[0]):
                    cell += f" ({row.pop()})"
            yield cell


def _plain(line: str) -> str:
    """A line with ordinary digits and punctuation, and its letters as typed."""
    typed = unicodedata.normalize("NFC", printable(line))
    kept = (c if c.isalpha() or c == "\t" or unicodedata.combining(c) else fold_character(c) for c in typed)
    bare = re.sub(r"[*\"~]|'{2,}", "", "".join(kept)).replace("_", " ")
    return _AND.sub(", ", _DRESSED_NUMBER.sub(r" \1\2\3", bare))


def _traits(cell: str, heading: TraitKind | None) -> Iterator[Trait]:
    """Several can share a cell, since a slash command turns pasted line breaks into spaces."""
    rest = cell
    while squash(rest):
        if (marker := _HEADING.match(rest)) and _opens_section(marker):
            heading, rest = "attribute" if marker[1] else "skill", rest[marker.end() :]
            continue
        found = _TRAIT.match(rest)
        if not found or found["minus"] or (found["name"] or "").endswith(" -"):
            raise Refusal(
                f"“{shortened(cell, 80)}” is not a name followed by one whole number from 0 to "
                f"{limits.NUMBER}.",
                "climb 4, shoot 5 (dex)",
            )
        yield _trait(found, heading)
        rest = rest[found.end() :]


def _trait(found: re.Match[str], heading: TraitKind | None) -> Trait:
    name = (found["coded"] or found["name"]).rstrip(" -+.'")
    pairing = (found["pairing"] or "").strip()
    if (bracketed := _BRACKETED.fullmatch(name)) and known_attribute(bracketed["pairing"]):
        name, pairing = bracketed["name"], pairing or bracketed["pairing"]
    shown = shortened(name, limits.NAME_LENGTH)
    limits.at_most(max(len(name), len(pairing)), limits.NAME_LENGTH, f"characters a trait's name (“{shown}”)")
    limits.at_most(float(found["value"]), limits.NUMBER, f"for a trait (“{shown}”)")
    value = int(float(found["value"]))
    return Trait(capitalised(name), value, heading, known_attribute(pairing) or capitalised(pairing))


def _add(traits: dict[str, Trait], trait: Trait) -> None:
    earlier = traits.setdefault(trait.key, trait)
    if earlier.value != trait.value:
        raise Refusal(f"{trait.name} is given twice, as {earlier.value} and {trait.value}. Keep one.")
