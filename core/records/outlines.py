"""What importing an outline did."""

from dataclasses import dataclass

from core.records.log import Entry
from core.records.prep import Note


@dataclass(frozen=True, slots=True)
class Imported:
    title: str
    made: tuple[Note, ...]
    updated: tuple[Note, ...]
    unchanged: int
    # The party's notes that the outline does not have.
    others: int
    sheets: int
    gaps: tuple[str, ...]
    left_out: tuple[str, ...]
    # None when nothing changed.
    entry: Entry | None
