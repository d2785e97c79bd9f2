"""A sheet as a file, and the files that are no sheet."""

import re

from core import limits
from core.phrases import Phrase, tr
from core.refusal import Refusal

_INSTEAD = Phrase("Copy the sheet's text and paste it, or save it as text, Markdown or CSV in UTF-8.")
_JSON = re.compile(r'\s*(?:```\w*\s*)?(?:\[\s*)?\{\s*"|\s*\[\s*["\[]')
_PROGRAMS = {
    "Dire Peril": '"direperil-party"',
    "Foundry VTT": r'"(?:system|prototypeToken|_stats)"\s*:\s*\{',
    "Roll20": '"(?:attribs|schema_version)"',
    "D&D Beyond": '"(?:baseHitPoints|dndbeyond)',
}


def check_size(size: int) -> None:
    limits.at_most(size / 1024, limits.SHEET_KIBIBYTES, "The limit is {most:,} KiB a sheet's file.")


def text_of(data: bytes) -> str:
    check_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(tr("That file is not text in UTF-8. {instead}", instead=_INSTEAD)) from error


def refuse_other_formats(text: str) -> None:
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")) or re.match(r"\s*<[!?a-z][^>@]*>", text):
        raise Refusal(tr("That is not plain text in UTF-8. {instead}", instead=_INSTEAD))
    if _JSON.match(text):
        program = next((name for name, mark in _PROGRAMS.items() if re.search(mark, text)), None)
        if program == "Dire Peril":
            raise Refusal(tr("That JSON is a whole party's export, not a sheet."), "/gm import")
        if not program:
            raise Refusal(
                tr("That is JSON from another program, which is not read. {instead}", instead=_INSTEAD)
            )
        raise Refusal(
            tr("That is JSON from {program}, which is not read. {instead}", program=program, instead=_INSTEAD)
        )
