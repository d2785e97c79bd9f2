"""Sheets as people keep them, and back again."""

from core.sheet_text.edit import SheetEdit
from core.sheet_text.files import check_size, text_of
from core.sheet_text.merging import Merged, merge
from core.sheet_text.reading import read_sheet
from core.sheet_text.writing import fingerprint, write_sheet

__all__ = [
    "Merged",
    "SheetEdit",
    "check_size",
    "fingerprint",
    "merge",
    "read_sheet",
    "text_of",
    "write_sheet",
]
