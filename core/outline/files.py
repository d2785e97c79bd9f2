"""An outline as a file, and the files that are none."""

import re

from core import limits
from core.phrases import Phrase, tr
from core.refusal import Refusal

_INSTEAD = Phrase("Save or export it as Markdown or plain text, in UTF-8.")


def check_size(size: int) -> None:
    limits.at_most(size / limits.MEBIBYTE, limits.OUTLINE_MEBIBYTES, "The limit is {most:,} MiB an outline.")


def text_of(data: bytes) -> str:
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"%PDF")):
        raise Refusal(
            tr("That file is a PDF. {instead}", instead=_INSTEAD)
            if data[:1] == b"%"
            else tr("That file is a zip or a Word file. {instead}", instead=_INSTEAD)
        )
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(tr("That file is not text in UTF-8. {instead}", instead=_INSTEAD)) from error


def refuse_other_formats(text: str) -> None:
    if "\0" in text:
        raise Refusal(tr("That is not plain text: it has a NUL character. {instead}", instead=_INSTEAD))
    if re.match(r'\s*(?:\{\\rtf|\{\s*"|<!doctype|<html|<\?xml)', text, re.I):
        raise Refusal(tr("That is another program's format, not plain text. {instead}", instead=_INSTEAD))
