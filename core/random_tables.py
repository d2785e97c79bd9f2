"""A random table: reading its entries, checking their ranges, and rolling on it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, Len

from core import limits
from core.dice import Die
from core.limits import Remark
from core.refusal import Refusal

# `1-3 Rain`, `4: Fog`, `5. Snow`
_NUMBERED = re.compile(
    r"(?P<low>\d{1,4})(?: ?(?:[-–—]|to) ?(?P<high>\d{1,4}))?"
    r"(?P<mark>[.:)|]| [-–—|]|\t)?(?: |(?<=[:|]))(?P<text>.+)"
)
Face = Annotated[int, Interval(ge=1, le=limits.TABLE_DIE)]


@dataclass(frozen=True, slots=True)
class Chance:
    """One entry, and the faces that give it."""

    low: Face
    high: Face
    text: Remark

    @property
    def faces(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


Chances = Annotated[tuple[Chance, ...], Len(1, limits.TABLE_ENTRIES)]


def begins_with_faces(line: str) -> bool:
    """A range, or a number and a mark. `3 wolves` begins with neither."""
    return (found := _NUMBERED.fullmatch(line)) is not None and bool(found["high"] or found["mark"])


def read_entries(lines: Sequence[str]) -> tuple[Chance, ...]:
    """By their ranges if all have one, and otherwise equally likely."""
    limits.at_most(len(lines), limits.TABLE_ENTRIES, "entries a table")
    numbered = list(filter(None, map(_NUMBERED.fullmatch, lines)))
    is_a_numbered_list = all(not each["high"] and each["mark"] in (".", ")") for each in numbered)
    if len(numbered) < len(lines) or not any(map(begins_with_faces, lines)):
        entries = [Chance(place, place, text) for place, text in enumerate(lines, start=1)]
    elif is_a_numbered_list and len({each["low"] for each in numbered}) == 1:
        # Markdown numbers a list by itself, so some write every entry as 1.
        entries = [Chance(place, place, each["text"]) for place, each in enumerate(numbered, start=1)]
    else:
        entries = [
            Chance(_face(each["low"]), _face(each["high"] or each["low"]), each["text"]) for each in numbered
        ]
    if not entries:
        raise Refusal("It needs a list of entries.")
    for entry in entries:
        limits.at_most(len(entry.text), limits.REMARK_LENGTH, "characters an entry")
        if not 1 <= entry.low <= entry.high <= limits.TABLE_DIE:
            raise Refusal(
                f"A range goes upward, from 1 to {limits.TABLE_DIE:,}, and {entry.low}-{entry.high} does not."
            )
    return tuple(entries)


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _entries_by_face(entries: Sequence[Chance]) -> Counter[int]:
    return Counter(face for entry in entries for face in range(entry.low, entry.high + 1))


def flaws(entries: Sequence[Chance]) -> Iterator[str]:
    counts = _entries_by_face(entries)
    if holes := [face for face in range(1, max(counts)) if not counts[face]]:
        yield f"no entry has {_faces(holes)}, so that is never rolled. The other numbers are equally likely."
    if shared := sorted(face for face, count in counts.items() if count > 1):
        yield f"the ranges overlap at {_faces(shared)}, where the first entry counts."
    if all(each.low == each.high for each in entries) and any(
        begins_with_faces(each.text) for each in entries
    ):
        yield "only some entries have a range, so all are taken as equally likely."


def _faces(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces[:5])) + ", and more" * bool(faces[5:])


def roll_on(entries: Sequence[Chance], die: Die) -> tuple[int, str]:
    """The number rolled, and its entry."""
    faces = sorted(_entries_by_face(entries))
    face = faces[die(len(faces)) - 1]
    return face, next(entry.text for entry in entries if entry.low <= face <= entry.high)
