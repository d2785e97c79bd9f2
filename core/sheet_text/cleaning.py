"""A line without its markup, and the places where it can be cut."""

import re
import unicodedata

from core.text import fold_character, one_line

_BULLET = re.compile(r"^\W*\d+[.)]\s+(?=\D)|^(?:[\s>#•·▪◦‣]|[-+*]\s|\[[ x]\])+")
_PIPS = re.compile("(?<![●⬤])[●⬤○◯](?: ?[●⬤○◯])*$|[●⬤][●⬤○◯]+|(?<=[a-z] )••+", re.I)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*[./#][^()\s]*\)")
_MASK = "\0"


def plain(line: str) -> str:
    """Ordinary digits and punctuation, and letters as typed."""
    if not line.isascii():
        typed = _PIPS.sub(lambda pips: f" {len(re.findall('[●⬤•]', pips[0]))}", line.rstrip())
        line = "".join(map(_plain_character, unicodedata.normalize("NFC", typed)))
    line = _LINK.sub(r"\1", line)
    bare = re.sub(r"[*\"~]|'{2,}|\\(?=\W)", "", _BULLET.sub("", re.sub("~~[^~]+~~", "", line))).replace(
        "_", " "
    )
    return one_line(bare)


def _plain_character(character: str) -> str:
    as_typed = (
        character.isalpha() or unicodedata.combining(character) or unicodedata.category(character) == "No"
    )
    return character if as_typed else "" if character == "`" else fold_character(character)


def masked(text: str) -> str:
    """The same length, with what is in brackets hidden."""
    for _ in range(2):
        text = _BRACKETED.sub(lambda found: _MASK * len(found[0]), text)
    return text


def cut(text: str, at: re.Pattern[str]) -> list[str]:
    """Split outside brackets."""
    pieces, start = [], 0
    for found in at.finditer(masked(text)):
        pieces.append(text[start : found.start()])
        start = found.end()
    return [stripped for piece in (*pieces, text[start:]) if (stripped := piece.strip())]
