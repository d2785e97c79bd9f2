"""The one gate between a GM's prep and the players.

Prep is plain `str`, and whatever shows words to players takes `Public`. Only this module makes one from the
other, so the type checker finds any way round it.
"""

import re
from dataclasses import dataclass
from itertools import chain
from typing import NewType

from core import asides, vocabulary
from core.phrases import tr
from core.refusal import Refusal
from core.text import one_line, squash

Public = NewType("Public", str)
NOTHING = Public("")

_ABBREVIATIONS = "dr mr mrs ms st sr jr lt sgt cpl capt cmdr col gen prof rev fr br mt no mk vs ft lb lbs oz"
_NO_ABBREVIATION = "".join(rf"(?<!\b{word})" for word in (*_ABBREVIATIONS.split(), r"[^\W\d]"))
# Where a name goes on into a remark: at a bracket, a dash, a colon or a full stop with words after it.
_REMARK = re.compile(
    r"[(\[{（【<‹](?=[^)\]}]*[^\W\d]{2})|(?<=[)\]}]) ?(?=[^\W\d]{2})"
    rf"|(?: --?>?| ?[=→]>?|[–—]| ?[:：]|{_NO_ABBREVIATION}[.!?…]) (?=[^,;\n]*[^\W\d]{{2}})"
    r"|[,;] (?=(?:who|which|that|they|he|she|it|really|actually|secretly)\b)| (?=aka |a\.k\.a\. |\*\w)"
    # A whole sentence is a remark even after an abbreviation.
    r"|[–—](?=[^\W\d])|\. (?=(?-i:[A-Z][a-z]* [a-z]+ [a-z]))",
    re.I,
)
_TRAITS = (*chain(*vocabulary.GROUPS.values()), *vocabulary.NATURAL_SKILLS)
_BRACKETED = re.compile(r" ?[(\[{][^)\]}]*(?:[)\]}]|$)")
_SPECIALITY = re.compile(r"\b(\w+) ?\(([\w'-]+|[A-Z][\w'-]* [A-Z][\w'-]*)\)")


@dataclass(frozen=True, slots=True)
class Screened:
    """A text from prep, without what its GM has marked as their own."""

    text: str = ""
    # It may still hold a remark, so its GM has to see it in a form first.
    is_to_check: bool = False

    @property
    def passed(self) -> Public:
        if self.is_to_check:
            raise Refusal(
                tr("That may hold a remark of your own, so nothing was sent. Press it again to look it over.")
            )
        return Public(self.text)


def chosen(text: str) -> Public:
    """Words that somebody typed or trimmed in order to show them, or that the table has seen already."""
    return Public(text)


def prose(text: str) -> Screened:
    """A text of whole sentences, which goes out at one press only if it is plain."""
    said = asides.without_asides(text)
    return Screened(said, bool(text) and not (said and asides.is_plain_prose(said)))


def names(text: str, *, harmless: str = "(?!)") -> Screened:
    """One name, or a list of them. `harmless` matches the brackets that are part of this kind of name."""
    said = asides.without_asides(text)
    return Screened(said, not said or _has_a_remark(re.sub(harmless, "", said, flags=re.I)))


def _has_a_remark(name: str) -> bool:
    return bool(_REMARK.search(_SPECIALITY.sub(_without_speciality, name)))


def _without_speciality(found: re.Match[str]) -> str:
    """`lore (heraldry)` is a skill, but `Book of lore (forged)` is not."""
    is_a_skill = squash(found[1]) in (*vocabulary.SPECIALISED, "redemption")
    ends_a_name = found[2].islower() and re.search(r"(?i)\b(?:of|the|on) $", found.string[: found.start()])
    return found[1] if is_a_skill and not ends_a_name else found[0]


def reason(text: str) -> Screened:
    """A short phrase, in which a dash or a semicolon is likely to begin a remark."""
    screened = prose(text)
    return Screened(screened.text, screened.is_to_check or bool(re.search(" --? |[–—;]", screened.text)))


def sheet(text: str) -> Screened:
    """Screen a sheet.

    A sheet's brackets hold numbers, skills and specialities. One that holds anything else is to check.
    """
    said = asides.without_asides(text)
    rest = _SPECIALITY.sub(_without_speciality, said)
    skills = set(re.findall(r"\w+", _BRACKETED.sub("", rest).lower()))
    brackets = (each.strip(" ()[]{}") for each in _BRACKETED.findall(rest))
    is_known = (
        re.search(r"\d", each) or each.lower() in {*skills, "cure"} or _is_a_trait(squash(each))
        for each in brackets
    )
    return Screened(said, not all(is_known))


def _is_a_trait(word: str) -> bool:
    """Whether this is an attribute or a natural skill, or three letters or more of one."""
    return len(word) > 2 and any(squash(name).startswith(word) for name in _TRAITS)


def bare_name(name: str) -> Public:
    """A name without any remark, for where nobody can be asked. `Monk (really the abbot)` is `Monk`."""
    if not (screened := names(name)).is_to_check:
        return screened.passed
    return Public(one_line(_REMARK.split(_BRACKETED.sub("", screened.text))[0]))


def bare_prose(text: str) -> Public:
    """Prose without its brackets, or nothing if it would still have to be checked."""
    screened = prose(text)
    screened = prose(_BRACKETED.sub("", screened.text)) if screened.is_to_check else screened
    return NOTHING if screened.is_to_check else screened.passed
