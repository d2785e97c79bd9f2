"""The headings of a sheet, and finding them again in lines that were glued together."""

import re
from typing import Literal

from core import vocabulary
from core.sheet import BoonKind, TraitKind
from core.sheet_text.cleaning import cut
from core.text import fold, near_miss, squash

Section = (
    TraitKind | BoonKind | Literal["traits", "weapons", "armour", "shield", "rolls", "belongings", "prose"]
)

_WORDS: dict[Section, str] = {
    "attribute": r"(?:[a-z']+ (?=[a-z]+s\b))?(?:attribute|characteristic)s?",
    "skill": r"(?:[a-z']+ (?=[a-z]+s\b))?skills?",
    "traits": "body|mind|spirit|occult|stats|traits|abilities|physical|mental",
    "weapons": "(?:melee |ranged )?weapons?|attacks",
    "armour": "armou?r",
    "shield": "(?:energy )?shields?",
    "blessing": "blessings?(?: ?(?:/|&|and) ?curses?)?",
    "curse": "curses?",
    "gear": "gear|equipment",
    "rolls": "(?:saved )?rolls?|macros",
    "belongings": "inventory|possessions|items|benefices?(?: ?(?:/|&|and) ?afflictions?)?|afflictions?",
    "prose": "description|quote|background|backstory|history|appearance|personality|notes|entourage|powers"
    "|secrets?|gm only|gm notes|private",
}
_ANY = "|".join(f"(?P<{section}>{words})" for section, words in _WORDS.items())
_HEADING = re.compile(
    rf"\W*(?:{_ANY})\b(?: ?\((?!\d+ ?(?:/|d\b|dice))[^()]*[a-z][^()]*\)(?= ?(?::|$)))?"
    r"(?P<mark>[ :=]*(?:- )?)",
    re.I,
)
_LABELS = vocabulary.keys(
    "name, player, character, race, rank, class, rank class, gender, sex, house, sect, guild, alliance, "
    "faction, "
    "planet, homeworld, concept, hair, eyes, title, clan, nature, occupation"
)
_NEVER_TRAITS = vocabulary.keys(
    "age, height, weight, born, date, year, exported, page, total, totals, sum, subtotal"
)
_KNOWN = "|".join(_WORDS.values())
_FIRST_WORDS = ("natural", "learned", "melee", "ranged", "energy", "saved")
_WHOLE = "|".join(["(?:natural |learned )?skills|attributes|characteristics", *list(_WORDS.values())[2:]])
_NO_PART = "".join(f"(?<!{word})" for word in (*_FIRST_WORDS, " and", "[:/&]"))
# After a value, any heading; after words, only one with its colon, and not the end of a longer one.
_GLUE = re.compile(
    r"(?:(?<=[\d\0.])|(?<=\dd)|(?<=hits)|(?<=dmg))(?<!spend \d)(?<!spend \d\d) "
    rf"(?=(?:{_KNOWN})\b(?! ?[=:]? ?[+-]?\d++(?![d/])| ?\0)|(?:wyrd|vitality)\b(?!,? then\b))"
    rf"|{_NO_PART} (?=(?:{_WHOLE}|wyrd|vitality) ?:)"
    r"| (?=(?:ability|rites|manoeuvres|maneuvers) ?:)",
    re.I,
)


def is_heading(text: str) -> bool:
    return (found := _HEADING.fullmatch(text)) is not None and found.end() == len(text)


def heads_belongings(heading: str) -> bool:
    return fold(heading) in ("gear", "equipment", "inventory", "possessions", "items")


def is_label(text: str) -> bool:
    """Whether this labels a fact, as in `Race: Human`."""
    return squash(text) in _LABELS or is_never_a_trait(text)


def mistyped(text: str) -> str | None:
    return near_miss(squash(text), ("weapon", "weapons", "armour", "shield", "blessing", "curse"))


def is_never_a_trait(name: str) -> bool:
    return squash(name) in _NEVER_TRAITS


def split_heading(text: str) -> tuple[Section, str, str] | None:
    """The section that a line opens, its heading, and the rest. `Skill Focus 2` and `Curse: 3` open none."""
    if not (found := _HEADING.match(text)):
        return None
    section = next(each for each in _WORDS if found[each])
    rest, marked = text[found.end() :], bool(found["mark"].strip())
    if section in ("armour", "shield") and re.match(r"\(?\d+ ?(?:/ ?\d|\+ ?\d|d\b|dice)", rest):
        is_trait = section == "shield" and not re.match(r"\(?\d+ ?/", rest)
        return None if is_trait else (section, found[section], rest)
    counted = re.match(r"[(\[x]?[+-]?\d+(?:d(?:10|20)?)?(?![\w/])", rest)
    if counted and not (marked and re.match(r"[+-]?\d+ [^\d(]*$", rest)):
        return None
    if rest and not marked and not _opens_without_a_colon(section, found[section], rest):
        return None
    return section, found[section], rest


def _opens_without_a_colon(section: Section, heading: str, rest: str) -> bool:
    if section in ("attribute", "skill"):
        return heading.lower().endswith("s") and not rest.startswith("(")
    if section == "traits":
        return any(
            squash(rest).startswith(name.lower()) for name in vocabulary.GROUPS.get(heading.title(), ())
        )
    shapes = {"weapons": r"\d ?(?:d\b|dmg)", "armour": r"\d ?d\b", "shield": r"\d/\d", "rolls": "= ?[a-z]"}
    shape = shapes.get(section, r"[( ][+-]\d.*[a-z]" if section in ("blessing", "curse", "gear") else "(?!)")
    plural = heading.lower().endswith("s") or section in ("armour", "shield", "gear")
    return (
        plural
        and not rest.startswith((",", ";"))
        and re.search(shape, rest.partition(",")[0], re.I) is not None
    )


def unglued(text: str) -> list[str]:
    """Put back the line breaks that a slash command turns into spaces."""
    lines = cut(text, _GLUE)
    if lines[1:] and (found := _HEADING.match(text)) and found.start("mark") > len(lines[0]):
        lines[:2] = [" ".join(lines[:2])]
    return lines
