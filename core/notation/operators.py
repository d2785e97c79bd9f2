"""Plain dice's operators, typed on a tweak or victory pool."""

import re

from core.notation import terms, words
from core.notation.line import Line
from core.notation.tokens import END, Dice, Number, Word
from core.phrases import tr
from core.refusal import Refusal
from core.text import LETTER, fold

_AFTER_DICE = re.compile(
    rf"\s*!|(?!vs|tn|dc|gn|vp)[a-z]{{1,2}}{END}|\s+(?!vs|tn|dc|gn|vp)[a-z]{{1,2}}[<>=]*\d|(?:d|min|max)\d"
)
_ANYWHERE = re.compile(
    rf"(?:(?<=[\d)])\s*\*|(?<!\*)\*(?!\d[^*]*\*)|[/×÷^]|(?<!{LETTER})x)\s*\(?\d+(?!\d*d\d)"
    rf"|^\s*\d+\s*(?:[#*×/]|x{END}|x(?=d\d))|\d\s*[*×/]\s*\d*d\d"
    rf"|(?<![a-z'])(?<![a-z]-)(?:(?:ro|rr|kh|kl|dl|dh|ie|r|e|k|t)[<>=]*\d+|(?:keep|drop|reroll|explode)\s+(?:\d|high|low)\w*)"
)
_ADVANTAGE = ("adv", "dis", "disadv", "advantage", "disadvantage")


def keeps(line: Line, dice: Dice) -> bool:
    """Whether dice are kept or dropped, which makes any dice plain."""
    return terms.KEEPS.match(fold("." + line.source[dice.end :])[1:]) is not None or (
        dice.sides == 20 and dice.count == 1 and _advantage(line) is not None
    )


def any_in(line: Line) -> bool:
    return _first(line) is not None


def refuse_on_a_pool(line: Line) -> None:
    if typed := _first(line):
        raise Refusal(
            tr(
                "“{typed}” is for plain dice, and this is a pool. "
                "/dice takes every operator, and a label can go after #.",
                typed=typed,
            ),
            *(
                [f"/dice {line.source.strip()}"]
                if line.free(Dice) and not re.search("vs|gn", line.source)
                else []
            ),
            "4d10 vs 7",
        )


def _first(line: Line) -> str | None:
    for dice in words.pools_in(line):
        if found := _AFTER_DICE.match(fold("." + line.source[dice.end :])[1:]):
            return found[0].strip()
    if word := _advantage(line):
        return line.typed(word)
    found = _ANYWHERE.search(fold(_without_phrases(line)))
    return found[0].strip() if found else None


def _advantage(line: Line) -> Word | None:
    """`pressing the advantage` is a label, and `+1 advantage` a named modifier."""
    for word in line.free(Word):
        if word.text in _ADVANTAGE and not words.names_a_modifier(word) and not line.bracketed(word):
            said_alone = not word.follows_free(Word) or not word.before or not word.before.before
            in_a_phrase = word.before is not None and word.before.text in (
                "the",
                "an",
                "my",
                "take",
                "taking",
            )
            if (
                not in_a_phrase
                and (word.before or word.next_free(Dice))
                and (said_alone or not word.next_free(Word))
            ):
                return word
    return None


def _without_phrases(line: Line) -> str:
    """The text with brackets, names and a phrase's own numbers, as in `at 1/2 speed`, blanked out."""
    text = list(re.sub(r"\[[^\[\]]*\]", lambda found: " " * len(found[0]), line.source))
    for token in line.tokens:
        named = isinstance(token, Word) and not token.text.isalpha()
        in_a_phrase = (
            isinstance(token, Number)
            and token.gap == "/"
            and token.before is not None
            and isinstance(token.before, Number)
            and token.before.follows_free(Word)
            and token.next_free(Word) is not None
        )
        if named or in_a_phrase:
            text[token.start : token.end] = " " * (token.end - token.start)
    return "".join(text)
