"""Comparing what people type, whatever keyboard typed it."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

# Indic and Thai vowel signs and kana voicing marks are parts of letters that \w leaves out.
LETTER = r"(?:[^\W\d_]|[\u0900-\u0eff\u3099\u309a])"

_CHARACTERS_REMEMBERED = 8192
_LOOKALIKES = {
    **dict.fromkeys("‘’‚‛ʼ`´′", "'"),
    **dict.fromkeys("“”„‟«»″", '"'),
    **dict.fromkeys("−➖", "-"),
    **dict.fromkeys("、،", ","),
    "➕": "+",
    "≥": ">=",
    "≤": "<=",
    "。": ".",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ı": "i",
    "æ": "ae",
    "œ": "oe",
}
_NOT_A_LETTER_OR_DIGIT = re.compile(rf"(?!{LETTER})\D")
# Control codes, lone surrogates and the marks that reverse the text around them.
# Text copied from a terminal has colour codes, of which only the first character is unprintable.
_UNPRINTABLE = re.compile(
    "\x1b(?:\\[[0-9;:?]*|\\()[A-Za-z]"
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\u200b\ufeff]"
)


@lru_cache(maxsize=4096)
def fold_character(character: str) -> str:
    if (lookalike := _LOOKALIKES.get(character.lower())) is not None:
        return lookalike
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Pd":
        return "-"
    if character.isspace():
        return " "
    if category in ("Cf", "Cc", "Me") or "\ufe00" <= character <= "\ufe0f":
        return ""
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(part for part in parts if not unicodedata.combining(part) or part in "\u3099\u309a")


class _Folded(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, code: int) -> str:
        if len(self) >= _CHARACTERS_REMEMBERED:
            self.clear()
        self[code] = folded = fold_character(chr(code))
        return folded


_FOLDED = _Folded()


def fold(text: str) -> str:
    """Text without its case, accents, spacing and typographic forms."""
    return " ".join(text.translate(_FOLDED).split())


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """A name's letters and digits alone, so that `First Aid` and `first-aid` are one."""
    return _NOT_A_LETTER_OR_DIGIT.sub("", fold(name))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines())).strip()


def one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else printable(text)).split())


def capitalised(name: str) -> str:
    first = name[:1].upper()
    # `ß` would become two letters, and a name at its limit would pass it.
    return first + name[1:] if len(first) == 1 else name


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def first_sentences(text: str, length: int) -> str:
    """As many whole sentences as fit or, if the first is too long, as many of its words."""
    if len(text) <= length:
        return text
    sentences = re.match(r"(?s).*(?<![A-Z][a-z])[.!?…][\"”’'*_)]*(?=\s)|.*[。！？]", text[: length - 1])
    return f"{sentences[0]} …" if sentences else first_words(text, length)


def first_words(text: str, most: int) -> str:
    """As many whole words as fit."""
    return (
        text
        if len(text) <= most
        else f"{text[: most - 1].rpartition(' ')[0].rstrip(',;:') or text[: most - 1]}…"
    )


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if abs(number) == 1 else many or one + 's'}"


def matches(search: str, *texts: str) -> bool:
    """Whether every word of a search is somewhere in the texts."""
    words = fold(search).split()
    haystack = fold(" ".join(texts)) if words else ""
    return all(word in haystack for word in words)


def near_miss(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that is one slip of the thumb from the word (two, in a long one)."""
    slips = 2 if len(word) >= 8 else 1
    distance, nearest = min(((OSA.distance(word, name), name) for name in candidates), default=(0, ""))
    return nearest if 0 < distance <= slips else None


def mistaken_for(word: str, names: Collection[str]) -> str | None:
    """The name that a word is a near miss for, or a longer form of, as `swimming` is of `swim`."""
    stem = re.sub("(?:ing|ed|er|s)$", "", word)
    stems = (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)) if stem != word else ()
    return near_miss(word, names) or next((each for each in stems if each in names), None)
