"""Markdown tables and spreadsheet cells, standing or lying down, as the lines that they stand for."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from core import limits, vocabulary
from core.phrases import Phrase, tr
from core.reading import names
from core.refusal import Refusal
from core.sheet import in_the_game, known_attribute
from core.sheet_text import headings
from core.sheet_text.cleaning import cut, plain
from core.text import one_line, shortened, squash

_VALUE = re.compile(
    r"[+-]?\d+(?:[.,]\d+|[dD](?:10|20)?|(?: ?/ ?(?:[+-]?\d+|O))+| of \d+)?\.?(?: ?\([^()\d]*\))?"
    r"|[(\[]\d+[)\]]"
)
_PEOPLE = vocabulary.keys("name, character, character name, pc, npc, player, who")
_ATTRIBUTES = vocabulary.keys("attribute, attr, characteristic, char, stat, with, pairing, paired with")
_TRAITS = _ATTRIBUTES | vocabulary.keys(
    "trait, traits, skill, skills, attributes, characteristics, stats, ability, abilities, name, field, key"
)
_VALUES = vocabulary.keys(
    "value, val, rank, ranks, rating, level, lvl, score, dots, dice, points, pts, max, total"
)
_ASIDES = vocabulary.keys("id, no, nr, row, index, type, kind, category, group, section, date, notes, note")
_SPECIALITIES = vocabulary.keys("speciality, specialty, specialisation, specialization, spec")
_DAMAGE = vocabulary.keys("dmg, damage, damage dice")
_SEVERAL_NUMBERS = Phrase("It has more than one number, and no header says which counts.")
_UNKNOWN_COLUMNS = Phrase("I cannot tell which columns of its table hold a trait and its value.")
_MOST_OFFERED = 20
_LINES_AROUND_A_TABLE = 3


@dataclass(frozen=True, slots=True)
class Source:
    """A line to read, and the same as its writer would know it."""

    text: str
    written: str
    # Why it is not to be read at all.
    cause: str = ""
    is_heading: bool = False
    is_note: bool = False


@dataclass(frozen=True, slots=True)
class _Row:
    line: str
    cells: list[str]
    # Tabs and bars say so; commas may just be punctuation.
    surely_cells: bool

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def has_values(self) -> bool:
        return any(map(_VALUE.fullmatch, self.cells))

    @property
    def written(self) -> str:
        return ", ".join(self.filled) if self.surely_cells or "" in self.cells else one_line(self.line)

    @property
    def could_be_a_header(self) -> bool:
        return bool(self.filled) and not any(re.search(r"(?:^|[ :=])[+-]?\d", cell) for cell in self.cells)

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class _Person:
    name: str
    values: list[tuple[str, str]]


def sources(lines: Sequence[str], name: str, as_it_stands: Callable[[str], bool]) -> Iterator[Source]:
    """`name` picks one character from a table of several."""
    rows = [
        _Row(line, [], False) if as_it_stands(line) else _row(line) for line in lines if not _is_rule(line)
    ]
    numbered, place = sum(not row.could_be_a_header for row in rows if row.filled), 0
    while place < len(rows):
        row, end = rows[place], place + 1
        body: list[_Row] = []
        while row.could_be_a_header and end < len(rows) and _continues(row, rows[end], bool(body)):
            body += [rows[end]] if rows[end].filled else []
            end += 1
        table = (
            _table(row, body, name, is_alone=numbered <= len(body) + _LINES_AROUND_A_TABLE) if body else None
        )
        if table is None and body and _is_foreign(row, body):
            table = [Source("", each.written, _UNKNOWN_COLUMNS()) for each in (row, *body)]
        yield from _alone(row) if table is None else table
        place = place + 1 if table is None else end


def _is_foreign(header: _Row, body: list[_Row]) -> bool:
    """A table of three or more columns that says nothing of traits, such as another game's list of perks."""
    cells = (cell for row in (header, *body) for cell in row.cells)
    is_full = header.surely_cells and len(header.filled) > 2 and "|" in header.line
    return is_full and not any(_is_a_trait(cell) or headings.is_heading(cell) for cell in cells)


def _is_rule(line: str) -> bool:
    return (
        re.fullmatch(r"[\s|:+]*[-=_]{2}[-=_|:+\s]*|[\s|]*(?::?-:?[\s|]+)+:?-?:?|\s*```\w*|sep=.", line)
        is not None
    )


def _row(line: str) -> _Row:
    if "\t" in line:
        line = re.sub(r"(\t\d+)[;,] ", r"\1\t", line)
    between = next((mark for mark in "\t|;," if mark in line.strip("\t" if "|" in line else "")), ",")
    if between == "," and re.fullmatch(r"[^,:]+: ?\d+,\d\d?", line.strip()):
        cells = [line.strip()]
    elif between in ";," and '"' not in line:
        cells = cut(f" {line} ".replace(between, f"·{between}·"), re.compile(between))
        cells = [cell.replace(f"·{between}·", between).strip("· ") for cell in cells]
    else:
        inside = line.strip().removeprefix("|").removesuffix("|") if between == "|" else line
        cells = next(csv.reader([inside], delimiter=between, skipinitialspace=True), [])
    limits.at_most(len(cells), limits.SHEET_CELLS, "The limit is {most:,} cells a row.")
    return _Row(line, [re.sub(r"^(\d+)[.,]0+$", r"\1", plain(cell)) for cell in cells], between in "\t|")


def _continues(header: _Row, row: _Row, begun: bool) -> bool:
    if not row.filled:
        return bool(row.cells) and (not begun or len(row.cells) == len(header.cells) > 1)
    is_titled = not (_VALUES | _DAMAGE).isdisjoint(map(squash, header.cells)) and len(header.filled) > 1
    fits = is_titled and (len(row.cells) == len(header.cells) or "\t" in row.line) and len(row.filled) > 1
    return (
        (fits and not row.could_be_a_header)
        or row.has_values
        or (
            begun
            and len(row.cells) == len(header.cells) > 2
            and len(row.filled) == 1
            and not headings.is_heading(row.filled[0])
        )
    )


def _table(header: _Row, body: list[_Row], name: str, *, is_alone: bool) -> list[Source] | None:
    """None when the first row turns out to be no header."""
    titles = [squash(cell) for cell in header.cells]
    heading = Source("", header.written, is_heading=True)
    numeric = [column for column in range(len(titles)) if any(_VALUE.fullmatch(row[column]) for row in body)]
    if len(titles) > 2 and titles == titles[:2] * (len(titles) // 2) and titles[0] in _TRAITS:
        # Pairs of columns side by side.
        return [heading, *(source for row in body for source in _alone(row))]
    if _DAMAGE.intersection(titles) and titles[0] in ("weapon", "weapons", "name", "attack"):
        return [heading, *(_weapon(titles, row) for row in body)]
    if titles[0] in ("weapon", "weapons", "attack", "attacks") and header.surely_cells and titles[2:]:
        return [
            heading,
            *(Source("", row.written, tr("No column of its table is called Damage.")) for row in body),
        ]
    if titles[0] in ("armour", "armor") and len(titles) > 1 and 0 not in numeric:
        return [heading, *(Source(f"Armour: {' '.join(row.filled[:2])}", row.written) for row in body)]
    numeric = numeric or [column for column, title in enumerate(titles) if title in _VALUES]
    if not numeric:
        return None
    if len(titles) == 1 and len(body[0].filled) == 1 and not body[1:]:
        return [
            Source(f"{header[0].rstrip(':')}: {body[0].filled[0]}", f"{header.written} {body[0].written}")
        ]
    if (
        any(titles[column] in _VALUES for column in numeric) and _TRAITS.intersection(titles) - _PEOPLE
    ) or all(titles[column] in _VALUES | _ASIDES | {""} for column in numeric):
        ours = all(title in _TRAITS | _VALUES | _ASIDES | _SPECIALITIES or not title for title in titles)
        if not ours and not _VALUES.intersection(titles):
            return None
        return [heading, *(source for row in body for source in _under(titles, numeric, row))]
    people = _people(header, body, numeric, name)
    if people is None:
        return None
    if people[1:] and not (is_alone or _named(people, name)):
        # Amid other numbers, these are more likely one character's columns, such as Score and Modifier.
        return [heading, *(Source("", row.written, _SEVERAL_NUMBERS()) for row in body)]
    chosen = _chosen(people, name)
    lines = [
        Source(f"{trait}: {value}", f"{trait}: {value}") for trait, value in chosen.values if trait and value
    ]
    others = [person.name for person in people if person is not chosen]
    left_out = [
        Source("", tr("other characters ({names})", names=shortened(", ".join(others), 200)), is_heading=True)
    ]
    named = [Source("", f"Name: {chosen.name}", is_note=True)] if chosen.name else []
    return [*named, *lines, *(left_out if others else [])]


def _people(header: _Row, body: list[_Row], numeric: list[int], name: str) -> list[_Person] | None:
    columns = range(len(header.cells))
    worded = [column for column in columns if column not in numeric and any(row[column] for row in body)]
    if any(len(row.filled) > len(header.filled) + 1 for row in body):
        return None
    if not worded:
        if any(row[column] and not header[column] for row in body for column in numeric):
            return None
        return [_Person("", [(header[column], row[column]) for column in columns]) for row in body]
    titles = [squash(cell) for cell in header.cells]
    label = next((each for key in ("character", "name") for each in worded if titles[each] == key), worded[0])
    across = [
        _Person(row[label], [(header[column], row[column]) for column in columns if column != label])
        for row in body
    ]
    down = [_Person(header[column], [(row[label], row[column]) for row in body]) for column in numeric]
    known = [sum(_is_a_trait(person.name) for person in side) for side in (across, down)]
    picked = [bool(name and names.match(name, side).fits) for side in (across, down)]
    if (len(numeric) == 1 and not (picked[0] or known[1])) or (len(numeric) == 1 and known[0]):
        return None
    if titles[label] not in _PEOPLE | _TRAITS | {""}:
        return None
    if picked[0] != picked[1]:
        return across if picked[0] else down
    return across if known[1] > known[0] or (known[1] == known[0] and titles[label] in _PEOPLE) else down


def _is_a_trait(name: str) -> bool:
    return in_the_game(name) or squash(name) in vocabulary.COMMON_SKILLS


def _named(people: list[_Person], name: str) -> _Person | None:
    return names.match(name, people).only or names.match(name.partition(" ")[0], people, names.never).only


def _chosen(people: list[_Person], name: str) -> _Person:
    if len(people) == 1:
        return people[0]
    if not all(person.name for person in people):
        raise Refusal(tr("That table has several rows of numbers, and no column of names to choose one by."))
    if not (found := _named(people, name)):
        offered = list(dict.fromkeys(shortened(person.name, 40) for person in people))[:_MOST_OFFERED]
        raise names.Question(
            tr("That table holds several characters. Which one is meant?"),
            "name",
            *((each, each) for each in offered),
        )
    return found


def _weapon(titles: list[str], row: _Row) -> Source:
    cells = dict(zip(titles, row.cells, strict=False))
    damage = next((cell for title, cell in cells.items() if title in _DAMAGE), "")
    if not re.fullmatch(r"(?:\d+ ?(?:d|d20|dice|dmg)?(?: ?[+-]\d+)?|-?)", damage, re.I):
        return Source("", row.written, tr("A weapon's damage is a number of dice, such as 5d."))
    goal = cells.get("goal", "").lstrip("+")
    parts = [
        f"{damage}d" if damage.isdecimal() else damage,
        f"({cells['skill']})" if cells.get("skill") else "",
        f"{int(goal):+}" if re.fullmatch(r"-?\d{1,3}", goal) else "",
    ]
    others = [
        f"{title} {cell}"
        for title, cell in cells.items()
        if title not in (titles[0], "skill", "goal", *_DAMAGE) and cell
    ]
    return Source(
        f"Weapon: {row[0]} {' '.join(parts)}" + (f" ({', '.join(others)})" if others else ""), row.written
    )


def _under(titles: list[str], numeric: list[int], row: _Row) -> Iterator[Source]:
    """A row whose header says which cell is which."""
    valued = [column for column in numeric if titles[column] in _VALUES]
    if len({titles[column] for column in valued}) > 1:
        valued = [column for column in valued if titles[column] not in ("total", "points", "pts")] or valued
    worded = [column for column, title in enumerate(titles) if column not in numeric and title not in _ASIDES]
    named = [column for column in worded if titles[column] in _TRAITS - _ATTRIBUTES] or [
        column for column in worded if titles[column] or row[column]
    ]
    if len(valued) == 1 and (
        len(row.filled) > len(titles) or (row[valued[0]] and not _VALUE.fullmatch(row[valued[0]]))
    ):
        yield Source("", row.written, tr("It does not fit its header, which asks for one whole number."))
        return
    if len(valued) != 1 or not named:
        yield from _alone(
            _Row(row.line, [c for c, t in zip_longest(row.cells, titles) if c and t not in _ASIDES], True)
        )
        return
    name, value, pairing, asides = row[named[0]], row[valued[0]], "", False
    for column, title in enumerate(titles):
        if column in (named[0], valued[0]) or not (cell := row[column]):
            continue
        if title in _SPECIALITIES:
            name = f"{name} ({cell})"
        elif column not in numeric and (title in _ATTRIBUTES or known_attribute(cell)):
            pairing = f" ({cell})"
        else:
            asides = asides or (bool(title) and (title in ("notes", "note") or title not in _ASIDES))
    yield Source(f"{name}: {value}{pairing}" if value else name, row.written)
    if asides and value:
        yield Source("", row.written, is_note=True)


def _alone(row: _Row) -> Iterator[Source]:
    """A row with no header: each number goes with the name before it."""
    cells = row.filled
    if not row.cells or not (row.has_values or row.surely_cells):
        opens = len(cells) == 2 and headings.is_heading(cells[0]) and not headings.is_label(cells[0])
        yield Source(
            f"{cells[0]}: {cells[1]}" if opens and '"' in row.line else row.line,
            row.written if cells else one_line(row.line),
        )
        return
    if (
        len(cells) == 2
        and _VALUE.fullmatch(cells[0])
        and not re.search(r"\d", cells[1])
        and (row.surely_cells or _is_a_trait(cells[1]))
    ):
        cells = cells[::-1]
    if (
        len(cells) == 3
        and known_attribute(cells[0])
        and _VALUE.fullmatch(cells[2])
        and _is_a_trait(cells[1])
        and not known_attribute(cells[1])
    ):
        cells = [cells[1], cells[0], cells[2]]
    pieces: list[str] = []
    while cells:
        cell, *cells = cells
        bare = not re.search(r"(?:^|[ :=])[+-]?\d", cell)
        if (
            bare
            and len(cells) > 1
            and known_attribute(cells[0])
            and _VALUE.fullmatch(cells[1])
            and not (known_attribute(cell) or headings.is_heading(cell))
        ):
            cells[:2] = [f"{cells[1]} ({cells[0]})"]
        if bare and cells and _VALUE.fullmatch(cells[0]):
            cell = f"{cell.rstrip(':= ')}: {cells.pop(0)}"
            if cells and _VALUE.fullmatch(cells[0]) and (len(cells) == 1 or _VALUE.fullmatch(cells[1])):
                yield Source("", row.written, _SEVERAL_NUMBERS())
                return
            if len(cells) == 1 and known_attribute(cells[0]):
                cell += f" ({cells.pop()})"
        elif bare and cells and not pieces and headings.is_heading(cell):
            yield Source(
                f"{cell.rstrip(':')}: {', '.join(each.text for each in _alone(_Row('', cells, True)))}",
                row.written,
            )
            return
        pieces.append(cell)
    yield Source(", ".join(pieces), row.written)
