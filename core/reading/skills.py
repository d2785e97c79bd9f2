"""Which skills a condition or a named modifier touches: `climb swim`, `dex`, `combat`, `all but climb`."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from core import limits, vocabulary
from core.reading import names
from core.refusal import Refusal
from core.sheet import Trait, in_the_game, known_attribute, name_parts
from core.text import capitalised, squash

_ALL = vocabulary.keys("all, any, anything, every, everything, each")
_FILLER = vocabulary.keys(
    "skill, skills, roll, rolls, check, checks, test, tests, action, actions, goal, goals, based, related, "
    "only, other, others, else, the, to, on, for, of, with, using, his, her, their"
)
_BUT = re.compile(
    r"\b(?:but not|but|except for|except|excluding|other than|apart from|besides|save for|save|without"
    r"|minus|not|non)\b|(?<= )-(?=\S)",
    re.I,
)
_BETWEEN = re.compile(r"(?:[,;/&+]|\band\b|\bor\b)(?![^()]*\))", re.I)
_GROUPS = {
    **dict.fromkeys(("physical", "body"), vocabulary.GROUPS["Body"]),
    **dict.fromkeys(("mental", "mind"), vocabulary.GROUPS["Mind"]),
    "spirit": vocabulary.GROUPS["Spirit"],
    "social": ("Social", "Charm", "Impress", "Extrovert"),
    **dict.fromkeys(("combat", "fighting", "attacks"), ("Combat",)),
}
_LONGEST_NAME = 5

Scope = tuple[tuple[str, ...], tuple[str, ...]]
"""The skills touched, where none means all, and those spared."""


def read_scope(text: str, traits: Sequence[Trait]) -> Scope:
    """A skill that no sheet has is allowed: it can still be rolled unskilled."""
    if whole := _known(text, traits):
        return whole, ()
    touched, *spared = _BUT.split(re.sub("-(?=based|related)", " ", text), maxsplit=1)
    sparing = _skills("".join(spared), traits)
    if spared and not sparing:
        raise Refusal(f"“{text}” does not say which skills are left out.", "all but climb")
    return _skills(touched, traits), sparing


def is_a_skill(name: str, traits: Sequence[Trait]) -> bool:
    return bool(_known(name, traits))


def _skills(text: str, traits: Sequence[Trait]) -> tuple[str, ...]:
    whole = _known(text, traits)
    found = whole or [name for part in _BETWEEN.split(text) for name in _names(part.split(), traits)]
    limits.at_most(len(skills := tuple(dict.fromkeys(found))), limits.CONDITION_SKILLS, "skills in a list")
    return skills


def _names(words: list[str], traits: Sequence[Trait]) -> Iterator[str]:
    """The longest known names, with the words between them as names of their own."""
    unknown: list[str] = []
    while words:
        lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
        length = next((n for n in lengths if _known(" ".join(words[:n]), traits)), 0)
        if length or squash(words[0]) in _ALL or not squash(words[0]):
            yield from _unknown(unknown, traits)
            yield from _known(" ".join(words[:length]), traits)
            unknown = []
        else:
            unknown.append(words[0])
        del words[: length or 1]
    yield from _unknown(unknown, traits)


def _known(typed: str, traits: Sequence[Trait]) -> tuple[str, ...]:
    key, name = squash(typed), capitalised(typed.strip(" .:()"))
    if any(key == squash(name_parts(trait.name)[0]) != squash(trait.name) for trait in traits):
        return _GROUPS.get(key, (name,))
    if key and (own := names.match(typed, traits, names.never, attrgetter("aliases")).fits):
        return tuple(trait.name for trait in own)
    if attribute := known_attribute(typed):
        return (next((trait.name for trait in traits if trait.key == squash(attribute)), attribute),)
    known = (in_the_game(typed) and "(" not in typed) or key in vocabulary.COMMON_SKILLS
    return _GROUPS.get(key, (name,) if known else ())


def _unknown(words: list[str], traits: Sequence[Trait]) -> Iterator[str]:
    kept = [place for place, word in enumerate(words) if squash(word) not in _FILLER]
    if not kept:
        return
    typed = " ".join(words[kept[0] : kept[-1] + 1]).strip(" .:")
    limits.at_most(len(typed), limits.NAME_LENGTH, "characters a trait's name")
    fits = names.match(typed, traits, names.starts, attrgetter("aliases")).fits
    if len(fits) > 1:
        raise Refusal(f"“{typed}” could be {' or '.join(fit.name for fit in fits[:5])}.", fits[0].name)
    usual = (Trait(name, 0) for name in vocabulary.NATURAL_SKILLS if name[0] == typed[:1].upper())
    if not fits and (meant := names.meant(typed, (*usual, *traits))):
        raise Refusal(f"“{typed}” is not on the sheet, and looks like {meant.name}.", meant.name.lower())
    yield fits[0].name if fits else capitalised(typed)
