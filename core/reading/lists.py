"""A list of things as people paste it, with whatever is doubtful about how it was read."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from core import limits
from core.phrases import tr
from core.reading import quantities
from core.reading.quantities import BULLET, Lot
from core.refusal import Refusal
from core.text import fold, one_line, printable, shortened, squash

_LINK = re.compile(r"\[\[(?:[^\[\]|]*[|#/])?([^\[\]]+)\]\]|\[([^\[\]]+)\]\([^()\s]*[./#][^()\s]*\)")
_STYLING = re.compile(r"\*\*|__|`|(?<![\w*])[*_](?=\w)|(?<=[\w)])[*_](?![\w*]| \d)")
_A_ROW = re.compile(r"\|[^|].*\||[^|]+ \| |[-: ]+\|[-:| ]+$")
_RULE = re.compile(r"\|(?: ?:?-{2,}:? ?\|| ?:-:? ?\|)+")
_NAME_COLUMNS = ("item", "items", "name", "thing", "loot", "treasure", "reward", "what")
_COUNT_COLUMNS = ("qty", "quantity", "count", "amount", "number", "n", "x", "howmany")
_BRACKET = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_A_DESCRIPTION = re.compile(r" [-–—] (?!\d+$)|—|(?<=[a-z]{4})\. ")
_A_LONG_PHRASE = re.compile(r"(?:^| )(?:[^\s,;]{1,20} ){12}")
_NO_NAME = re.compile(
    r"\b(?:if|unless|when|which|but|they|is|are|was|were|each)\b|^(?:with|in|for|to|it|or|Nothing) "
    rf"|\d ?{quantities.COINS}|[()\[\]~]| \| |[a-z]: [a-z]|^\d+\.\d|^(?:\S+ ){{7}}"
)


@dataclass(frozen=True, slots=True)
class Listing:
    lots: list[Lot]
    doubts: list[str]


def read_list(text: str, known: Collection[str] = ()) -> Listing:
    """Read a list of things. One doubtful line of several does not cost the rest."""
    keys = set(map(fold, known))
    if fold(text) in keys:
        return Listing(quantities.read_lots(text, known), [])
    lines, doubts = without_tables([line.strip() for line in _unlinked(text).splitlines() if line.strip()])
    is_one_line = len(lines) < 2
    lots: list[Lot] = []
    for line in (each for each in lines if is_one_line or not _is_a_heading(each)):
        try:
            own = quantities.read_lots(line, known)
        except Refusal:
            if is_one_line and not _A_LONG_PHRASE.search(line):
                raise
            own = []
        unsure = [each for each in own if fold(each.name) not in keys and _is_no_name(each.name, line)]
        is_one_bullet = not is_one_line and BULLET.match(line)
        if not own or (is_one_bullet and (unsure or own[1:])):
            own = [_as_one_thing(line)] if unsure or not own else own
            doubts.append(
                tr("“{sub}” is not just a number and a name.", sub=shortened(BULLET.sub("", line), 60))
            )
        else:
            doubts += (
                tr("“{name}” may not be a thing's name.", name=shortened(each.name, 60)) for each in unsure
            )
        lots += own
        limits.at_most(len(lots), limits.LISTED_ITEMS, "The limit is {most:,} items a list.")
    if not lots:
        raise quantities.no_item()
    return Listing(lots, doubts)


def one_name(text: str) -> Listing:
    return Listing([quantities.named(one_line(_unlinked(text)) or one_line(text))], [])


def _unlinked(text: str) -> str:
    """The text without links or styling, except in names that are in quotes."""
    parts = re.split(r'("[^"\n]*")', printable(text))
    # Stars in one typed name are its own. In a pasted list they are Markdown.
    is_pasted = "\n" in text or BULLET.match(text) or text.startswith("|")
    unlinked = (_LINK.sub(r"\1\2", part) for part in parts[::2])
    parts[::2] = (_STYLING.sub("", part) if is_pasted else part for part in unlinked)
    return "".join(parts)


def _is_a_heading(line: str) -> bool:
    return bool(re.match("#+ |---+$", line) or quantities.HEADING.fullmatch(BULLET.sub("", line)))


def _is_no_name(name: str, line: str) -> bool:
    bare = _BRACKET.sub("", _BRACKET.sub("", name)).strip()
    return not quantities.is_quoted(name, line) and bool(_NO_NAME.search(bare) or _A_DESCRIPTION.search(bare))


def _as_one_thing(line: str) -> Lot:
    """The thing that a line begins with, without what it goes on to say."""
    first = shortened(_A_DESCRIPTION.split(BULLET.sub("", line))[0].strip() or line, limits.TITLE_LENGTH)
    try:
        return quantities.read_lot(first)
    except Refusal:
        return Lot(first)


def without_tables(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines with each row of a table as a count and a name, and what that leaves out."""
    if lines and "\t" in lines[0] and set(map(squash, lines[0].split("\t"))) & set(_NAME_COLUMNS):
        lines = ["|" + line.replace("\t", "|") + "|" for line in lines]
    plain: list[str] = []
    doubts: list[str] = []
    for is_a_table, run in groupby(lines, lambda line: bool(_A_ROW.match(line))):
        if not is_a_table:
            plain += run
            continue
        table = list(run)
        header, *rows = [row for line in table for row in _rows(line, is_alone=len(table) == 1)] or [[]]
        titles = [squash(cell) for cell in header]
        if not rows or (any(map(str.isdecimal, header)) and not set(titles) & set(_NAME_COLUMNS)):
            rows.insert(0, header)
            titles = [("n" if cell.isdecimal() else "") for cell in header]
        count = next((place for place, title in enumerate(titles) if title in _COUNT_COLUMNS), None)
        others = [place for place in range(len(titles)) if place != count]
        name = next((place for place in others if titles[place] in _NAME_COLUMNS), min(others, default=0))
        for cells in (dict(enumerate(row)) for row in rows):
            number = cells.get(-1 if count is None else count, "").strip("-–—x× ")
            plain += (
                [f"{number} {cells[name]}".strip()]
                if cells.get(name, "").lower() not in ("", "total")
                else []
            )
        if left_out := [header[place] or tr("one with no title") for place in others if place != name]:
            doubts.append(
                tr("These columns are left out: {names}.", names=shortened(", ".join(left_out), 100))
            )
    return plain, doubts


def _rows(line: str, *, is_alone: bool) -> Iterator[list[str]]:
    """A slash command turns line breaks into spaces, so one line may hold a whole table."""
    cells = [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
    rule = _RULE.search(" ".join(line.split())) if is_alone else None
    width = rule[0].count("|") - 1 if rule else len(cells)
    for start in range(0, len(cells), width + 1):
        if any(cell.strip(":-") for cell in cells[start : start + width]):
            yield cells[start : start + width]
