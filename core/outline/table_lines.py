"""Telling a random table's entries from what is written about it."""

import re

from core.outline.markdown import Document, Line
from core.random_tables import begins_with_faces
from core.refusal import Refusal
from core.text import one_line

_RULE = re.compile(r"\|?[-:| ]+\|?")


def table_lines(lines: list[Line], document: Document) -> tuple[list[str], list[Line]]:
    """The entries as text, and the other lines.

    Sub-bullets and further columns join their entry in brackets, so that the GM checks them before sending.
    """
    entries: list[str] = []
    others: list[Line] = []
    listed = (document.shown(line.text) for line in lines if line.role == "text" and line.is_an_outer_bullet)
    has_own_faces = all(map(begins_with_faces, listed))
    goes_on, cells = False, list[str]()
    for line in lines:
        text = one_line(document.shown(line.text))
        if line.role != "text" or line.level or not text:
            others.append(line)
        elif "|" in text and _RULE.fullmatch(text):
            # The row above it was the header.
            if len(set(cells)) < len(cells):
                raise Refusal("Its columns repeat. Put one entry on each row.")
            del entries[-1:]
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
    return entries, others
