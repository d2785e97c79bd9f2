"""Telling an NPC's sheet from what is written about them."""

import re
from contextlib import suppress
from typing import Any

from core import limits
from core.outline.markdown import Document, Line
from core.refusal import Refusal
from core.sheet_text import read_sheet
from core.sheet_text.edit import entries_of
from core.sheet_text.headings import split_heading

# `She has 3 children.` would read as a trait.
_A_SENTENCE = re.compile(
    r"\b(?:he|she|it|they|his|her|their|is|was|are|has|had|have|will|the|a|an|room|area|page|floor|chapter|scene|day)\b",
    re.I,
)


_FOR_ITS_PLAYER = re.compile(
    r"(?:(?P<part>concept|background)|equipment|inventory|possessions|items)"
    r"(?: ?: ?|$)(?P<rest>.*)",
    re.I | re.S,
)


def sheet_lines(lines: list[Line], document: Document) -> tuple[str, list[Line]]:
    """The sheet as text, and the other lines."""
    limits.at_most(len(lines), limits.SHEET_PARTS, "The limit is {most:,} lines an NPC.")
    sheet, others, is_listing = [], [], False
    for line in lines:
        text = document.shown(line.text)
        opened = split_heading(text) if line.role == "text" else None
        is_heading = opened is not None and opened[0] not in ("prose", "belongings") and not opened[2]
        is_listing = is_heading or (is_listing and not opened and bool(line.marker))
        if line.role == "sheet" or is_listing or (line.role in ("text", "aside") and _gives_stats(text)):
            sheet.append(text)
        else:
            others.append(line)
    return "\n".join(sheet), others


def _gives_stats(text: str) -> bool:
    if text.startswith("|"):
        return True
    if not re.search(r"[\d●]|^weapons?:", text, re.I) or _A_SENTENCE.search(re.split(r"[\d(:]", text)[0]):
        return False
    with suppress(Refusal):
        edit = read_sheet(text)
        entries = len(edit.traits) + len(entries_of(edit.rest)) + len(edit.superseded)
        is_prose = text.endswith((".", "!", "?")) and entries < 2 and (edit.skipped or len(text.split()) > 3)
        return bool(entries or edit.doubts) and not is_prose
    return False


def ready_made_lines(lines: list[Line], document: Document) -> tuple[dict[str, Any], list[Line]]:
    """A ready-made character's concept, sheet and background. The other lines stay the GM's."""
    parts: dict[str, list[str]] = {"concept": [], "background": [], "sheet": []}
    others, part, is_a_list = [], "", False
    for line in lines:
        text = document.shown(line.text)
        if line.role == "text" and (found := _FOR_ITS_PLAYER.fullmatch(text)):
            part = found["part"].lower() if found["part"] else "sheet"
            is_a_list, text = not found["rest"], found["rest"] if found["part"] else text
        elif not _goes_on(
            line, text, is_a_list=is_a_list, is_empty=not parts.get(part), is_prose=part == "background"
        ):
            part = ""
        if part:
            parts[part] += filter(None, [text])
        else:
            others.append(line)
    stats, others = sheet_lines(others, document)
    fields = {
        "concept": " ".join(parts["concept"]),
        "background": "\n".join(parts["background"]),
        "sheet": "\n".join(filter(None, [stats, *parts["sheet"]])),
    }
    limits.at_most(
        len(fields["concept"]), limits.REMARK_LENGTH, "The limit is {most:,} characters a concept."
    )
    limits.at_most(
        max(map(len, fields.values())),
        limits.NOTE_LENGTH,
        "The limit is {most:,} characters a ready-made sheet or background.",
    )
    return fields, others


def _goes_on(line: Line, text: str, *, is_a_list: bool, is_empty: bool, is_prose: bool) -> bool:
    """Whether a line is more of the part before it. Any further paragraph is the GM's."""
    if line.role != "text" or line.level:
        return False
    if line.marker:
        return is_a_list
    is_its_first = is_a_list and is_empty
    return not _gives_stats(text) and (is_its_first or (not line.opens_paragraph and (is_a_list or is_prose)))


def held_back_stats(lines: list[Line], document: Document) -> list[Line]:
    """A mark such as `Secret:` covers its whole paragraph, and so may cover a sheet's lines by accident."""
    return [line for line in lines if line.role == "comment" and _gives_stats(document.shown(line.text))]
