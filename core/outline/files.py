"""An outline as a file, and the files that are none."""

import re

from core import limits
from core.refusal import Refusal

_INSTEAD = "Save or export it as Markdown or plain text, in UTF-8."


def check_size(size: int) -> None:
    limits.at_most(size / limits.MEBIBYTE, limits.OUTLINE_MEBIBYTES, "MiB an outline")


def text_of(data: bytes) -> str:
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"%PDF")):
        raise Refusal(f"That file is {'a PDF' if data[:1] == b'%' else 'a zip or a Word file'}. {_INSTEAD}")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not text in UTF-8. {_INSTEAD}") from error


def refuse_other_formats(text: str) -> None:
    if "\0" in text:
        raise Refusal(f"That is not plain text: it has a NUL character. {_INSTEAD}")
    if re.match(r'\s*(?:\{\\rtf|\{\s*"|<!doctype|<html|<\?xml)', text, re.I):
        raise Refusal(f"That is another program's format, not plain text. {_INSTEAD}")
