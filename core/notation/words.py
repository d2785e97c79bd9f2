"""Telling traits, names of modifiers, slips of the thumb and labels apart."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from core import limits
from core.check import Modifier
from core.notation.line import Line
from core.notation.tokens import (
    Amount,
    Comparison,
    Dice,
    ExtraDice,
    Fraction,
    Number,
    Numbered,
    Plus,
    Signed,
    Token,
    Word,
    use,
)
from core.phrases import Phrase, either, tr
from core.reading import names
from core.reading.names import EVERYDAY
from core.refusal import Refusal
from core.sheet import PAIRINGS, Trait, known_attribute, name_parts, trait_key
from core.text import capitalised, near_miss, shortened, squash

NATURAL_KEYS = frozenset(PAIRINGS)
_NUMBER_WORDS = frozenset(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"))
_CONNECTORS = ("of", "and", "to")
_LONGEST_PHRASE = 3

_TARGET_WORDS = ("vs", "versus", "tn", "dc", "target")
TWEAK_KEYWORDS = (*_TARGET_WORDS, "need", "crit", "fail")
VICTORY_KEYWORDS = ("gn", "goal", "vp", "cap", "vs")
_FLAGS = ("practice", "unskilled", "nocap", "ignore")
_OTHER_NAMES = {
    **dict.fromkeys(("against", "at", "beat", "dif", "diff", "difficulty", "gegen", "zielzahl"), "vs"),
    "critical": "crit",
    "fumble": "fail",
}
UNITS = {**dict.fromkeys(("p", "pt", "pts", "point", "points"), "p"), "die": "d", "dice": "d"}
_PAYING = ("spending", "spends", "spent", "use", "using", "burn", "burning", "add", "adding", "with", "plus")
_SIGNS = {"plus": "+", "minus": "-"}
_EXAMPLES = {
    **dict.fromkeys(_TARGET_WORDS, "vs 7"),
    **dict.fromkeys(("gn", "goal"), "gn 11"),
    "need": "need 3",
    "crit": "crit 19",
    "fail": "fail 3",
    "vp": "vp 8",
    "cap": "cap 15",
    "spend": "spend 1d 2p",
}
# Nobody puts these in a label by chance, unlike `target` or `need`.
_ONLY_KEYWORDS = ("vs", "versus", "tn", "dc", "gn", "spend")


def names_a_modifier(token: Token) -> bool:
    return token.follows_free(Signed) and "," not in token.gap


def leads(token: Token) -> bool:
    """Whether a word stands where a trait would, rather than inside a phrase."""
    return not token.follows_free(Word) and not names_a_modifier(token)


def run_from(first: Token) -> list[Token]:
    """The unused words from here to the next clause, number or comma."""
    run = [first]
    while (following := run[-1].next_free(Word)) and not {",", ";"} & set(following.gap):
        run.append(following)
    return run


def phrase_from(first: Token) -> list[Token]:
    """As many words as could be one skill's name: `first aid`, but only `jump` of `jump the gap`."""
    run = run_from(first)[:_LONGEST_PHRASE]
    if len(run) == _LONGEST_PHRASE and run[1].text in _CONNECTORS and run[2].text not in EVERYDAY:
        return run if run[1].text == "of" or run[2].next_free(Number) else run[:1]
    ends = [place for place, token in enumerate(run) if token.text in EVERYDAY]
    return run[: min(ends, default=len(run))]


def as_name(line: Line, tokens: Sequence[Token]) -> str:
    name = line.typed(tokens[0], tokens[-1])
    limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a trait's name.")
    return capitalised(name)


def is_flag(token: Token) -> bool:
    return token.text in (*_FLAGS, "practise")


def traits_fitting(
    typed: str, traits: Sequence[Trait], fragment: names.Fragment = names.starts
) -> names.Match[Trait]:
    if fragment is names.never:
        return _indexed(tuple(traits)).whole(typed)
    return names.match(typed, traits, fragment, attrgetter("aliases"))


@lru_cache(maxsize=4)
def _indexed(traits: tuple[Trait, ...]) -> names.Index[Trait]:
    return names.Index(traits, attrgetter("aliases"))


def exact_trait(token: Token, traits: Sequence[Trait], *, leading: bool = False) -> Trait | None:
    """The trait that a word spells out, or the attribute that it alone abbreviates.

    A speciality goes by its own name only where a trait would stand: `jump over the boats` is no Drive.
    """
    found = traits_fitting(token.text, traits, names.starts if known_attribute(token.text) else names.never)
    if not found.fits or len({trait.key for trait in found.fits}) > 1:
        return None
    trait = found.fits[0]
    spelled = token.text == squash(trait.name) or trait_key(token.text) == trait.key
    return trait if spelled or (leading and found.whole) else None


def find_trait(line: Line, first: Token, traits: Sequence[Trait]) -> tuple[Trait, list[Token]] | None:
    """The trait that the words from here spell out or begin, and those words."""
    run = run_from(first)[:_LONGEST_PHRASE]
    for length in range(len(run), 0, -1):
        words = run[:length]
        everyday = first.text in EVERYDAY or words[-1].text in EVERYDAY
        typed = "".join(word.text for word in words)
        fits = traits_fitting(typed, traits, names.never if everyday else names.starts).fits
        if len(fits) > 1:
            raise Refusal(
                tr(
                    "“{typed}” could be {names}.",
                    typed=line.typed(first, words[-1]),
                    names=either([fit.name for fit in fits[:5]]),
                ),
                *(line.respelled(first, fit.name.lower(), words[-1]) for fit in fits[:2]),
            )
        if fits:
            _refuse_other_speciality(line, fits[0], words)
            return fits[0], words
    return None


def _refuse_other_speciality(line: Line, trait: Trait, words: list[Token]) -> None:
    """`lore heraldry` must not roll the sheet's Lore (Jumproads)."""
    skill, speciality = name_parts(trait.name)
    other = words[-1].next_free(Word) if speciality and words[-1].text == squash(skill) else None
    if not other or other.text in EVERYDAY or is_flag(other):
        return
    if not known_attribute(other.text) and "," not in other.gap:
        raise Refusal(
            tr(
                "The sheet has {name}. Is “{typed}” another speciality, or a label?",
                name=trait.name,
                typed=line.typed(other),
            ),
            line.respelled(words[0], line.typed(other), other),
            line.relabelled(other),
        )


def refuse_mistyped_trait(line: Line, first: Token, traits: Sequence[Trait]) -> None:
    if first.text in EVERYDAY:
        return
    run = run_from(first)[:_LONGEST_PHRASE]
    for length in range(1, len(run) + 1):
        typed, last = "".join(word.text for word in run[:length]), run[length - 1]
        if meant := names.meant(typed, traits, attrgetter("aliases")):
            raise Refusal(
                tr(
                    "“{typed}” is not on the sheet, but {name} is. For a new skill, add it with /sheet set.",
                    typed=line.typed(first, last),
                    name=meant.name,
                ),
                line.respelled(first, meant.name.lower(), last),
            )


def mistyped_keyword(token: Token, keywords: Sequence[str]) -> str | None:
    """The keyword that a word standing before a number was probably meant to be."""
    if token.next_free(Amount) or (token.after and isinstance(token.after, ExtraDice)):
        return near_miss(token.text, ("spend",)) if not names_a_modifier(token) else None
    number = token.next_free(Number)
    if not number:
        return None
    if token.text in _SIGNS:
        return _SIGNS[token.text]
    if token.text in _OTHER_NAMES and not (
        number.next_free(Word) or (number.after and number.after.gap == "/")
    ):
        return _OTHER_NAMES[token.text]
    return None if token.text in EVERYDAY else near_miss(token.text, keywords)


def refuse_slips(line: Line, keywords: Sequence[str], *, has_target: bool) -> None:
    """Refuse leftover words that were probably meant as keywords."""
    for token in line.free(Word):
        typed = line.typed(token)
        meant = mistyped_keyword(token, keywords)
        if not meant and not names_a_modifier(token) and not token.text.startswith(_FLAGS):
            meant = near_miss(token.text, _FLAGS)
        if meant:
            raise Refusal(
                tr(
                    "“{typed}” looks like “{meant}”. If it is part of a label, put the label after #.",
                    typed=typed,
                    meant=meant,
                ),
                line.respelled(token, meant),
                line.relabelled(token),
            )
        if token.text in _PAYING and (units := _units_after(token)):
            raise Refusal(
                tr(
                    "“{typed}” looks like spending. If it is a label, put it after #.",
                    typed=line.typed(token, units),
                ),
                line.respelled(token, f"spend 1{UNITS[units.text]}", units),
                line.relabelled(token),
            )
        if token.text in (*keywords, "spend") and _lacks_its_number(token, has_target):
            number = token.after if _is_numeric(token.after) else None
            raise Refusal(
                tr(
                    "“{typed}” needs dice or points after it. If it is part of a label, put the label after "
                    "#.",
                    typed=typed,
                )
                if token.text == "spend"
                else tr(
                    "“{typed}” needs a whole number after it. If it is part of a label, put the label after "
                    "#.",
                    typed=typed,
                ),
                line.respelled(token, _EXAMPLES[token.text], number),
            )


def _units_after(token: Token) -> Token | None:
    for word in run_from(token)[1:]:
        if word.text in UNITS:
            return None if word.after and word.after.text in ("of", "blank") else word
        if word.text not in (*_NUMBER_WORDS, "a", "an", "my", "all", "the", "bonus", "banked", "extra"):
            break
    return None


def _is_numeric(token: Token | None) -> bool:
    return token is not None and (token.is_free(Fraction, Number) or token.text in _NUMBER_WORDS)


def _lacks_its_number(token: Token, has_target: bool) -> bool:
    if _is_numeric(token.after):
        return True
    if names_a_modifier(token) or (has_target and token.text in _TARGET_WORDS):
        return False
    return token.text in _ONLY_KEYWORDS or (leads(token) and not token.next_free(Word))


def take_modifier(line: Line, signed: Signed) -> Modifier:
    """A signed number and the words that name it. A long run of words is mostly label."""
    if signed.joined and signed.follows_free(Word, Number):
        raise Refusal(
            tr(
                "“{typed}” could be a modifier or part of a label. "
                "Put a space before a modifier, or the label after #.",
                typed=line.typed(signed.before or signed, signed),
            ),
            line.respelled(signed, line.typed(signed)),
        )
    first = signed.next_free(Word)
    words = run_from(first) if first and names_a_modifier(first) else []
    if len(words) > _LONGEST_PHRASE:
        words = words[:1]
    use(words)
    name = line.typed(words[0], words[-1]) if words else ""
    return Modifier(line.number(signed), shortened(name, limits.NAME_LENGTH))


def refuse_strays(line: Line, number_means: str) -> None:
    """Refuse leftover numbers, unless a label's words lead up to them."""
    for token in line.free(Number, Fraction, Amount, Comparison, Dice, Plus):
        typed = line.typed(token)
        if isinstance(token, Amount):
            raise Refusal(
                tr(
                    "“{typed}” needs “spend” before it to come from the bank, or + to be extra dice.",
                    typed=typed,
                ),
                *([line.respelled(token, re.sub(r"\D+", "d10", token.text))] if "d" in token.text else []),
                line.respelled(token, f"spend {typed}"),
            )
        if isinstance(token, Dice) and line.bracketed(token):
            continue
        if isinstance(token, Dice):
            raise Refusal(
                tr("A roll has one pool, and “{typed}” is a second.", typed=typed), line.respelled(token, "")
            )
        if isinstance(token, Plus):
            if token.next_free(Word) and not line.bracketed(token):
                raise Refusal(
                    tr("A “+” needs a number after it. If it is part of a label, put the label after #."),
                    line.respelled(token, "+1"),
                    line.respelled(token, "#"),
                )
            continue
        if not isinstance(token, Comparison) and token.follows_free(Word, Number):
            continue
        if not isinstance(token, Numbered):
            raise Refusal(tr("“{typed}” is not a whole number.", typed=typed))
        raise Refusal(
            tr(
                "It is not clear what “{typed}” is for. If it is part of a label, put the label after #.",
                typed=typed,
            ),
            line.respelled(token, number_means.format(token.number)),
            line.relabelled(token),
        )


def refuse_clauses(line: Line, kinds: Sequence[type[Token]], refusal: Phrase) -> None:
    for token in line.free(*kinds):
        raise Refusal(refusal(typed=line.typed(token)), line.respelled(token, ""))


def pools_in(line: Line) -> list[Dice]:
    """The dice that a roll names. Dice in brackets are a label, if there are others."""
    dice = line.free(Dice)
    return [each for each in dice if not line.bracketed(each)] or dice if dice[1:] else dice


def take_pool(line: Line) -> Dice | None:
    pools = pools_in(line)
    if len(pools) > 1:
        raise Refusal(
            tr(
                "There are two pools: “{typed}” and “{other_typed}”.",
                typed=line.typed(pools[0]),
                other_typed=line.typed(pools[1]),
            ),
            line.respelled(pools[1], ""),
        )
    use(pools)
    return pools[0] if pools else None
