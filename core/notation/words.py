"""Telling traits, names of modifiers, slips of the thumb and labels apart."""

import re
from collections.abc import Sequence

from core import limits
from core.check import Modifier
from core.notation.tokens import Line, Token
from core.refusal import Refusal
from core.sheet import Trait, trait_key
from core.text import capitalised, mistaken_for, near_miss, shortened, squash

_EVERYDAY = """a about across after against all along an and any are around as at away back be before behind
but by can do down for from go he her here him his i if in inside into is it its me my near no not now of off
on onto or our out over past she so some that the their them then there these they this through to too under
up us we what when while who with without you your"""
EVERYDAY = frozenset(_EVERYDAY.split())
_NUMBER_WORDS = frozenset(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"))
_CONNECTORS = ("of", "and", "to")
_LONGEST_PHRASE = 3

_TARGET_WORDS = ("vs", "versus", "tn", "dc", "target")
TWEAK_KEYWORDS = (*_TARGET_WORDS, "need", "crit", "fail")
VICTORY_KEYWORDS = ("gn", "goal", "vp", "cap", "vs")
_FLAGS = ("practice", "unskilled", "nocap", "ignore")
_OTHER_NAMES = {
    **dict.fromkeys(("against", "at", "beat", "dif", "diff", "difficulty"), "vs"),
    "critical": "crit",
    "fumble": "fail",
}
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
    return token.follows_free("signed") and "," not in token.gap


def leads(token: Token) -> bool:
    """Whether a word stands where a trait would, rather than inside a phrase."""
    return not token.follows_free("word") and not names_a_modifier(token)


def run_from(first: Token) -> list[Token]:
    """The unused words from here to the next clause, number or comma."""
    run = [first]
    while (following := run[-1].next_free("word")) and not {",", ";"} & set(following.gap):
        run.append(following)
    return run


def phrase_from(first: Token) -> list[Token]:
    """As many words as could be one skill's name: `first aid`, but only `jump` of `jump the gap`."""
    run = run_from(first)[:_LONGEST_PHRASE]
    if len(run) == _LONGEST_PHRASE and run[1].text in _CONNECTORS and run[2].text not in EVERYDAY:
        return run if run[1].text == "of" or run[2].next_free("number") else run[:1]
    ends = [place for place, token in enumerate(run) if token.text in EVERYDAY]
    return run[: min(ends, default=len(run))]


def use(tokens: Sequence[Token]) -> None:
    for token in tokens:
        token.used = True


def as_name(line: Line, tokens: Sequence[Token]) -> str:
    name = line.typed(tokens[0], tokens[-1])
    limits.at_most(len(name), limits.NAME_LENGTH, "characters a trait's name")
    return capitalised(name)


def exact_trait(token: Token, traits: Sequence[Trait]) -> Trait | None:
    """The trait that a word spells out, or the attribute that it alone abbreviates."""
    if spelled := next((trait for trait in traits if token.text in (trait.key, squash(trait.name))), None):
        return spelled
    fits = [trait for trait in traits if trait.key.startswith(token.text)]
    abbreviates = token.text not in EVERYDAY and {trait.key for trait in fits} == {trait_key(token.text)}
    return fits[0] if abbreviates else None


def find_trait(line: Line, first: Token, traits: Sequence[Trait]) -> tuple[Trait, list[Token]] | None:
    """The trait that the words from here spell out or begin, and those words."""
    run = run_from(first)[:_LONGEST_PHRASE]
    for length in range(len(run), 0, -1):
        words = run[:length]
        prefix = "".join(word.text for word in words)
        if trait := next((t for t in traits if prefix in (t.key, squash(t.name))), None):
            return trait, words
        if first.text in EVERYDAY or words[-1].text in EVERYDAY:
            continue
        fits = [trait for trait in traits if trait.key.startswith(prefix)]
        if len(fits) > 1:
            raise Refusal(
                f"“{line.typed(first, words[-1])}” could be {' or '.join(fit.name for fit in fits[:5])}.",
                *(line.respelled(first, fit.name.lower(), words[-1]) for fit in fits[:2]),
            )
        if fits:
            return fits[0], words
    return None


def refuse_mistyped_trait(line: Line, first: Token, traits: Sequence[Trait]) -> None:
    if first.text in EVERYDAY:
        return
    by_key = {key: trait for trait in traits for key in (trait.key, squash(trait.name))}
    run = run_from(first)[:_LONGEST_PHRASE]
    for length in range(1, len(run) + 1):
        if meant := mistaken_for("".join(word.text for word in run[:length]), by_key):
            name, last = by_key[meant].name, run[length - 1]
            raise Refusal(
                f"“{line.typed(first, last)}” is not on the sheet, but {name} is. "
                "For a new skill, add it with /sheet set.",
                line.respelled(first, name.lower(), last),
            )


def mistyped_keyword(token: Token, keywords: Sequence[str]) -> str | None:
    """The keyword that a word standing before a number was probably meant to be."""
    if token.next_free("amount") or (token.after and token.after.kind == "extra_dice"):
        return near_miss(token.text, ("spend",)) if not names_a_modifier(token) else None
    number = token.next_free("number")
    if not number:
        return None
    if token.text in _SIGNS:
        return _SIGNS[token.text]
    if token.text in _OTHER_NAMES and not number.next_free("word"):
        return _OTHER_NAMES[token.text]
    return None if token.text in EVERYDAY else near_miss(token.text, keywords)


def refuse_slips(line: Line, keywords: Sequence[str], *, has_target: bool) -> None:
    """Refuse leftover words that were probably meant as keywords."""
    for token in line.free("word"):
        typed = line.typed(token)
        meant = mistyped_keyword(token, keywords)
        if not meant and not names_a_modifier(token) and not token.text.startswith(_FLAGS):
            meant = near_miss(token.text, _FLAGS)
        if meant:
            raise Refusal(
                f"“{typed}” looks like “{meant}”. If it is part of a label, put the label after #.",
                line.respelled(token, meant),
                line.relabelled(token),
            )
        if token.text in (*keywords, "spend") and _lacks_its_number(token, has_target):
            needs = "dice or points" if token.text == "spend" else "a whole number"
            number = token.after if _is_numeric(token.after) else None
            raise Refusal(
                f"“{typed}” needs {needs} after it. If it is part of a label, put the label after #.",
                line.respelled(token, _EXAMPLES[token.text], number),
            )


def _is_numeric(token: Token | None) -> bool:
    return token is not None and (token.is_free("fraction", "number") or token.text in _NUMBER_WORDS)


def _lacks_its_number(token: Token, has_target: bool) -> bool:
    if _is_numeric(token.after):
        return True
    if names_a_modifier(token) or (has_target and token.text in _TARGET_WORDS):
        return False
    return token.text in _ONLY_KEYWORDS or (leads(token) and not token.next_free("word"))


def take_modifier(line: Line, signed: Token) -> Modifier:
    """A signed number and the words that name it. A long run of words is mostly label."""
    if signed.joined and signed.follows_free("word", "number"):
        raise Refusal(
            f"“{line.typed(signed.before or signed, signed)}” could be a modifier or part of a label. "
            "Put a space before a modifier, or the label after #.",
            line.respelled(signed, line.typed(signed)),
        )
    first = signed.next_free("word")
    words = run_from(first) if first and names_a_modifier(first) else []
    if len(words) > _LONGEST_PHRASE:
        words = words[:1]
    use(words)
    name = line.typed(words[0], words[-1]) if words else ""
    return Modifier(line.number(signed, "a modifier"), shortened(name, limits.NAME_LENGTH))


def refuse_strays(line: Line, number_means: str) -> None:
    """Refuse leftover numbers, unless a label's words lead up to them."""
    for token in line.free("number", "fraction", "amount", "comparison", "dice", "plus"):
        typed = line.typed(token)
        if token.kind == "amount":
            raise Refusal(
                f"“{typed}” needs “spend” before it to come from the bank, or + to be extra dice.",
                *([line.respelled(token, re.sub(r"\D+", "d10", token.text))] if "d" in token.text else []),
                line.respelled(token, f"spend {typed}"),
            )
        if token.kind == "dice":
            raise Refusal(f"A roll has one pool, and “{typed}” is a second.", line.respelled(token, ""))
        if token.kind == "plus" or (token.kind != "comparison" and token.follows_free("word", "number")):
            continue
        if token.kind == "fraction":
            raise Refusal(f"“{typed}” is not a whole number.")
        raise Refusal(
            f"It is not clear what “{typed}” is for. If it is part of a label, put the label after #.",
            line.respelled(token, number_means.format(token.number)),
            line.relabelled(token),
        )


def refuse_clauses(line: Line, kinds: Sequence[str], reason: str) -> None:
    for token in line.free(*kinds):
        raise Refusal(f"“{line.typed(token)}” {reason}", line.respelled(token, ""))
