"""A random table: reading its entries, checking their ranges, and rolling on it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from annotated_types import Interval, Len, Predicate

from core import limits, plain
from core.dice import Die
from core.limits import Remark
from core.phrases import first_few, tr
from core.plain import PlainRoll
from core.refusal import Refusal

# `1-3 Rain`, `4: Fog`, `5. Snow`, `6,7: Hail`, `8+ Sun`
_NUMBERED = re.compile(
    r"(?P<low>\d{1,4})"
    r"(?P<range>(?: ?(?:[-–—]|to) ?\d{1,4})?(?:, ?\d{1,4}(?:[-–—]\d{1,4})?){0,20}(?=[.:)|\s])|\+)"
    r"(?P<mark>[.:)|]| [-–—|]|\t)?(?: |(?<=[:|]))(?P<text>.+)"
)
_DICE = r"(?P<count>[1-9]\d?)?d(?P<sides>[1-9]\d{0,2}|1000|%)(?: ?(?P<plus>[+-] ?\d{1,3})(?![d\d]))?"
_IN_A_HEADER = re.compile(rf"(?:roll:? )?\(?{_DICE}\)?(?: roll| result)?", re.I)
# `4d10 vs 7` and `5d20 gn 11` are rolls for somebody to make.
_IN_AN_ENTRY = re.compile(rf"\b{_DICE}(?: ?[x×*] ?(?P<times>\d{{1,4}}))?(?![\w!]|\S* (?:vs|gn|goal)\b)", re.I)
_MOST_TRIES = 200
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
    """Whether an entry begins with its faces.

    A range, or a number and a mark. `3 wolves` begins with neither.
    """
    return (found := _NUMBERED.fullmatch(line)) is not None and bool(found["range"] or found["mark"])


def dice_named(header: str) -> str:
    """The dice that a table's first column is headed with, such as `2d6`, or nothing."""
    found = _IN_A_HEADER.fullmatch(header.strip())
    return f"{found['count'] or ''}d{found['sides']}{found['plus'] or ''}".replace(" ", "") if found else ""


Dice = Annotated[str, Predicate(lambda dice: dice == dice_named(dice))]


def read_entries(lines: Sequence[str], dice: str = "") -> tuple[tuple[Chance, ...], str]:
    """Read a table's entries.

    By their ranges if all have one, and otherwise equally likely. Only ranges keep the header's dice.
    """
    limits.at_most(len(lines), limits.TABLE_ENTRIES, "The limit is {most:,} entries a table.")
    numbered = list(filter(None, map(_NUMBERED.fullmatch, lines)))
    is_a_numbered_list = all(not each["range"] and each["mark"] in (".", ")") for each in numbered)
    if len(numbered) < len(lines) or not any(map(begins_with_faces, lines)):
        entries, dice = [Chance(place, place, text) for place, text in enumerate(lines, start=1)], ""
    elif is_a_numbered_list and len({each["low"] for each in numbered}) == 1:
        # Markdown numbers a list by itself, so some write every entry as 1.
        entries = [Chance(place, place, each["text"]) for place, each in enumerate(numbered, start=1)]
    else:
        top = min(max(_totals(dice), default=0), limits.TABLE_DIE)
        entries = [
            Chance(*span, each["text"])
            for each in numbered
            for span in _spans(each["low"] + each["range"], top)
        ]
    if not entries:
        raise Refusal(tr("It needs a list of entries."))
    limits.at_most(len(entries), limits.TABLE_ENTRIES, "The limit is {most:,} entries a table.")
    for entry in entries:
        limits.at_most(len(entry.text), limits.REMARK_LENGTH, "The limit is {most:,} characters an entry.")
        if not 1 <= entry.low <= entry.high <= limits.TABLE_DIE:
            raise Refusal(
                tr(
                    "A range goes upward, from 1 to {table_die:,}, and {low}-{high} does not.",
                    table_die=limits.TABLE_DIE,
                    low=entry.low,
                    high=entry.high,
                )
            )
    if dice and _entries_by_face(entries).keys().isdisjoint(_totals(dice)):
        raise Refusal(tr("No entry has a number that {dice} can give.", dice=dice))
    return tuple(entries), dice


def _spans(faces: str, top: int) -> Iterator[tuple[int, int]]:
    """`10+` reaches to `top`, which is the most that the table's dice give."""
    for part in faces.split(","):
        ends = [100 if digits == "00" else int(digits) for digits in re.findall(r"\d+", part)]
        yield ends[0], max(top, ends[0]) if part.endswith("+") else ends[-1]


def _roll(found: re.Match[str]) -> PlainRoll:
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    constant = int((found["plus"] or "0").replace(" ", ""))
    return PlainRoll(
        system="plain", terms=(plain.dice_of(int(found["count"] or 1), sides),), constant=constant
    )


def _thrown(found: re.Match[str], die: Die) -> int:
    roll = _roll(found)
    return plain.score(roll, plain.throw(roll, die)).total


def _totals(dice: str) -> Sequence[int]:
    if not (found := _IN_A_HEADER.fullmatch(dice)):
        return ()
    roll = _roll(found)
    low, high = (term := roll.terms[0]).bounds
    totals = range(low + roll.constant, high + roll.constant + 1)
    is_one_d66 = term.digits and term.count == 2
    return [each for each in totals if 1 <= (each - roll.constant) % 10 <= 6] if is_one_d66 else totals


def _entries_by_face(entries: Sequence[Chance]) -> Counter[int]:
    return Counter(face for entry in entries for face in range(entry.low, entry.high + 1))


def flaws(entries: Sequence[Chance], dice: str) -> Iterator[str]:
    counts = _entries_by_face(entries)
    totals = _totals(dice) or range(1, max(counts) + 1)
    if (holes := list(islice((face for face in totals if not counts[face]), 6))) and dice:
        yield tr(
            "no entry has {faces}, so such a roll of {dice} is made again.", faces=_faces(holes), dice=dice
        )
    elif holes:
        yield tr(
            "no entry has {faces}, so that is never rolled. The other numbers are equally likely.",
            faces=_faces(holes),
        )
    if beyond := [
        each.low for each in entries if not any(face in totals for face in range(each.low, each.high + 1))
    ]:
        yield tr("{dice} cannot give {faces}.", dice=dice, faces=_faces(beyond))
    if shared := sorted(face for face, count in counts.items() if count > 1):
        yield tr("the ranges overlap at {faces}, where the first entry counts.", faces=_faces(shared))
    if all(each.low == each.high for each in entries) and any(
        begins_with_faces(each.text) for each in entries
    ):
        yield tr("only some entries have a range, so all are taken as equally likely.")


def _faces(faces: Sequence[int]) -> str:
    return first_few([str(each) for each in faces], 5)


def roll_on(entries: Sequence[Chance], dice: str, die: Die) -> tuple[int, str]:
    """The number rolled, and its entry. With no dice, every number that has an entry is equally likely."""
    faces = sorted(_entries_by_face(entries))
    if found := _IN_A_HEADER.fullmatch(dice):
        throws = (_thrown(found, die) for _ in range(_MOST_TRIES))
        if not (face := next((each for each in throws if each in faces), 0)):
            raise Refusal(tr("That table has too few entries to be rolled with {dice}.", dice=dice))
    else:
        face = faces[die(len(faces)) - 1]
    return face, next(entry.text for entry in entries if entry.low <= face <= entry.high)


def with_dice_rolled(text: str, die: Die) -> str:
    """`2d4 wolves` becomes `5 wolves`."""
    return _IN_AN_ENTRY.sub(lambda found: str(_thrown(found, die) * int(found["times"] or 1)), text)
