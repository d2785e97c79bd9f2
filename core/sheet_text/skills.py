"""Which skills a condition or a named modifier touches: `climb swim`, `dex`, `combat`, `all but climb`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from core import limits, vocabulary
from core.phrases import either, tr
from core.reading import names
from core.refusal import Refusal
from core.sheet import Trait, in_the_game, known_attribute, name_parts
from core.text import capitalised, squash

_ALL = vocabulary.keys("all, any, anything, every, everything, each, alle, alles")
_FILLER = vocabulary.keys(
    "skill, skills, roll, rolls, check, checks, test, tests, action, actions, goal, goals, based, related, "
    "only, other, others, else, the, to, on, for, of, with, using, his, her, their, proben, würfe"
)
_BUT = re.compile(
    r"\b(?:but not|but|except for|except|excluding|other than|apart from|besides|save for|save|without"
    r"|minus|not|non|außer|ausser|ohne|nicht)\b|(?<= )-(?=\S)",
    re.I,
)
_BETWEEN = re.compile(r"(?:[,;/&+]|\b(?:and|or|und|oder)\b)(?![^()]*\))", re.I)
_GROUPS = {
    **dict.fromkeys(("physical", "body"), vocabulary.GROUPS["Body"]),
    **dict.fromkeys(("mental", "mind"), vocabulary.GROUPS["Mind"]),
    "spirit": vocabulary.GROUPS["Spirit"],
    "social": ("Social", "Charm", "Impress", "Extrovert"),
    **dict.fromkeys(("combat", "fighting", "attacks", "kampf"), ("Combat",)),
}
_LONGEST_NAME = 5
_GUESSES_REMEMBERED = 256
_ALIASES = attrgetter("aliases")

Scope = tuple[tuple[str, ...], tuple[str, ...]]
"""The skills touched, where none means all, and those spared."""


def read_scope(text: str, traits: Sequence[Trait]) -> Scope:
    """Read a list of skills. A skill that no sheet has is allowed: it can still be rolled unskilled."""
    limits.at_most(len(text), limits.SKILL_LIST_LENGTH, "The limit is {most:,} characters a list of skills.")
    sheet = _indexed(tuple(traits))
    if whole := sheet.known(text):
        return whole, ()
    touched, *spared = _BUT.split(re.sub("-(?=based|related)", " ", text), maxsplit=1)
    sparing = _skills("".join(spared), sheet)
    if spared and not sparing:
        raise Refusal(tr("“{text}” does not say which skills are left out.", text=text), "all but climb")
    return _skills(touched, sheet), sparing


def is_a_skill(name: str, traits: Sequence[Trait]) -> bool:
    return bool(_indexed(tuple(traits)).known(name))


class _Traits:
    """A sheet's traits, made ready for looking up many words."""

    def __init__(self, traits: Sequence[Trait]) -> None:
        self._traits = traits
        self._with_specialities = {
            skill for trait in traits if (skill := squash(name_parts(trait.name)[0])) != squash(trait.name)
        }
        self._by_key = {trait.key: trait for trait in reversed(traits)}
        self.by_name = names.Index(traits, _ALIASES)
        self.guessed = lru_cache(maxsize=_GUESSES_REMEMBERED)(self._guessed)

    def known(self, typed: str) -> tuple[str, ...]:
        """The skills that a whole name stands for, on the sheet or in the game."""
        key, name = squash(typed), capitalised(typed.strip(" .:()"))
        if key in self._with_specialities:
            return _GROUPS.get(key, (name,))
        if key and (own_traits := self.by_name.whole(typed).fits):
            return tuple(trait.name for trait in own_traits)
        if attribute := known_attribute(typed):
            return (own.name if (own := self._by_key.get(squash(attribute))) else attribute,)
        known = (in_the_game(typed) and "(" not in typed) or key in vocabulary.COMMON_SKILLS
        return _GROUPS.get(key, (name,) if known else ())

    def _guessed(self, typed: str) -> str:
        """The trait that some words begin, or else the words themselves. A near miss is refused."""
        fits = names.match(typed, self._traits, names.starts, _ALIASES).fits
        if len(fits) > 1:
            raise Refusal(
                tr(
                    "“{typed}” could be {names}.",
                    typed=typed,
                    names=either([fit.name for fit in fits[:5]]),
                ),
                fits[0].name,
            )
        usual = (Trait(name, 0) for name in vocabulary.NATURAL_SKILLS if name[0] == typed[:1].upper())
        if not fits and (meant := names.meant(typed, (*usual, *self._traits))):
            raise Refusal(
                tr("“{typed}” is not on the sheet, and looks like {name}.", typed=typed, name=meant.name),
                meant.name.lower(),
            )
        return fits[0].name if fits else capitalised(typed)


_indexed = lru_cache(maxsize=4)(_Traits)


def _skills(text: str, sheet: _Traits) -> tuple[str, ...]:
    found = (name for part in _BETWEEN.split(text) for name in _names(part.split(), sheet))
    skills: dict[str, None] = {}
    for name in sheet.known(text) or found:
        skills[name] = None
        limits.at_most(len(skills), limits.CONDITION_SKILLS, "The limit is {most:,} skills in a list.")
    return tuple(skills)


def _names(words: list[str], sheet: _Traits) -> Iterator[str]:
    """The longest known names, with the words between them as names of their own."""
    unknown: list[str] = []
    while words:
        lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
        length = next((n for n in lengths if sheet.known(" ".join(words[:n]))), 0)
        if length or squash(words[0]) in _ALL or not squash(words[0]):
            yield from _unknown(unknown, sheet)
            yield from sheet.known(" ".join(words[:length]))
            unknown = []
        else:
            unknown.append(words[0])
        del words[: length or 1]
    yield from _unknown(unknown, sheet)


def _unknown(words: list[str], sheet: _Traits) -> Iterator[str]:
    if kept := [place for place, word in enumerate(words) if squash(word) not in _FILLER]:
        typed = " ".join(words[kept[0] : kept[-1] + 1]).strip(" .:")
        limits.at_most(len(typed), limits.NAME_LENGTH, "The limit is {most:,} characters a trait's name.")
        yield sheet.guessed(typed)
