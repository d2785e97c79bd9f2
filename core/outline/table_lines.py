"""Telling a random table's entries from what is written about it."""

import re

from core.outline.markdown import Document, Line
from core.random_tables import begins_with_faces
from core.text import one_line

_RULE = re.compile(r"\|?[-:| ]+\|?")


def table_lines(lines: list[Line], document: Document) -> tuple[list[str], list[Line]]:
    """The entries as text, and the other lines."""
    entries: list[str] = []
    others: list[Line] = []
    goes_on = False
    for line in lines:
        text = one_line(document.shown(line.text))
        if line.role != "text" or line.level or not text:
            others.append(line)
        elif "|" in text and _RULE.fullmatch(text):
            # The row above it was the header.
            del entries[-1:]
        elif text.startswith("|"):
            first, *cells = [cell.strip() for cell in text.split("|") if cell.strip()] or ["-"]
            entries.append(f"{first}: {', '.join(cells)}" if cells else first)
        elif line.marker and line.depth == 1:
            entries.append(text if line.marker == "- " or begins_with_faces(text) else line.marker + text)
        elif begins_with_faces(text) or (
            entries and not (line.opens_paragraph or line.depth) and text[0].isdigit()
        ):
            entries.append(text)
        elif goes_on and line.depth:
            entries[-1] += f" {text}"
        else:
            others.append(line)
        goes_on = bool(entries) and (not others or others[-1] is not line)
    return entries, others
