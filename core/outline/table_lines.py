"""Telling a random table's entries from what is written about it."""

import re
from collections.abc import Sequence
from itertools import groupby

from core.outline.markdown import Document, Line
from core.phrases import tr
from core.random_tables import begins_with_faces, dice_named
from core.refusal import Refusal
from core.text import one_line

_RULE = re.compile(r"\|?[-:| ]+\|?")


def table_lines(lines: list[Line], document: Document) -> tuple[list[str], str, list[Line]]:
    """The entries as text, the dice that their header names, and the other lines.

    Sub-bullets and further columns join their entry in brackets, so that the GM checks them before sending.
    """
    entries: list[str] = []
    others: list[Line] = []
    listed = (document.shown(line.text) for line in lines if line.role == "text" and line.is_an_outer_bullet)
    has_own_faces = all(map(begins_with_faces, listed))
    goes_on, cells, dice = False, list[str](), ""
    for line in lines:
        text = one_line(document.shown(line.text))
        if line.role != "text" or line.level or not text:
            others.append(line)
        elif "|" in text and _RULE.fullmatch(text):
            # The row above it was the header.
            if len(set(cells)) < len(cells):
                raise Refusal(tr("Its columns repeat. Put one entry on each row."))
            del entries[-1:]
            dice = dice or dice_named("".join(cells[:1]))
        elif text.startswith("|"):
            cells = [cell.strip() for cell in text.split("|") if cell.strip()] or ["-"]
            entries.append(": ".join(cells[:2]) + (f" ({', '.join(cells[2:])})" if cells[2:] else ""))
        elif line.is_an_outer_bullet:
            entries.append(text if line.marker == "- " or has_own_faces else line.marker + text)
        elif goes_on and line.depth:
            entries[-1] += f" ({text})" if line.marker or line.opens_paragraph else f" {text}"
        elif begins_with_faces(text) or (entries and not line.opens_paragraph and text[0].isdigit()):
            entries.append(text)
        else:
            others.append(line)
        goes_on = bool(entries) and (not others or others[-1] is not line)
    return entries, dice, others


def dice_tables(lines: Sequence[Line], document: Document) -> tuple[list[list[Line]], list[Line]]:
    """Each Markdown table among some lines whose first column is headed with dice, and the other lines."""
    tables: list[list[Line]] = []
    others: list[Line] = []
    for is_a_table, run in groupby(lines, lambda line: line.role == "text" and line.text.startswith("|")):
        is_rolled = False
        for line in run:
            if is_a_table and line.opens_paragraph:
                is_rolled = False
            if is_a_table and not is_rolled and dice_named(columns_of(line, document)[0]):
                is_rolled = True
                tables.append([])
            (tables[-1] if is_rolled else others).append(line)
    return tables, others


def columns_of(row: Line, document: Document) -> list[str]:
    return [one_line(cell) for cell in document.shown(row.text).strip("|").split("|")]
