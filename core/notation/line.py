"""One typed roll, as its readers work through it."""

import re
import unicodedata
from itertools import pairwise
from typing import TypeVar

from core import limits, vocabulary
from core.notation.previews import ARROW, without_preview
from core.notation.tokens import POOLS, K, Number, Numbered, Scanner, Token, Word, use
from core.phrases import tr
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import one_line, shortened, squash

N = TypeVar("N", bound=Numbered)

_LONGEST_NAME = 8
_DEBRIS = re.compile(r"""^[\s,;:.!?+=)\]*_–—-]+|[\s,;:+=(\[*_–—-]+$""")
_BRACKETED = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
# `3#2d6` is three rolls, so its # begins no label.
_HASH = re.compile(r"(?:\s*\d+\s*[#＃](?=[(-]*\d*[dwкд](?:\d|%|f\b)))?+[^#＃]*", re.I)
# One letter of an alphabet that we do not read, between two numbers. Folding turns wide letters into ours.
_OTHER_DICE = re.compile(r"(?<!\w)(\d+)(?![кдａ-ｚ])[^\W\d\x00-\x7f](\d+)\b", re.I)
_GAME_NAMES = frozenset(squash(name) for name in vocabulary.LEARNED_SKILLS if " " in name and "(" not in name)


class Line:
    """Readers use up its tokens, and the words left over are the label."""

    def __init__(self, text: str, sheet: Sheet = Sheet(), scanner: Scanner = POOLS) -> None:
        typed = without_preview(text)
        limits.at_most(len(typed), limits.ROLL_LENGTH, "The limit is {most:,} characters a roll.")
        self.source, self.marked_label = split_label(typed)
        _refuse_lookalikes(self.source)
        self.tokens = _join_names(list(scanner.scan(self.source)), sheet)
        for token, following in pairwise(self.tokens):
            token.after, following.before = following, token

    def free(self, *kinds: type[K]) -> list[K]:
        return [token for token in self.tokens if isinstance(token, kinds) and not token.used]

    def take(self, *kinds: type[K]) -> K | None:
        """The one clause of its kind, if there is one."""
        found = self.free(*kinds)
        if len(found) > 1:
            raise Refusal(
                tr(
                    "A roll takes one of these, and this has two: “{one}” and “{other}”.",
                    one=self.typed(found[0]),
                    other=self.typed(found[1]),
                ),
                self.respelled(found[1], ""),
            )
        use(found)
        return found[0] if found else None

    def take_number(self, kind: type[N], default: int) -> int:
        token = self.take(kind)
        return self.number(token) if token else default

    def take_sum(self, kind: type[N]) -> int:
        amount = sum(self.number(token) for token in self.free(kind))
        limits.at_most(abs(amount), limits.NUMBER, "The limit is {most:,} for what those add up to.")
        return amount

    def take_flag(self, *spellings: str) -> bool:
        found = [token for token in self.free(Word) if token.text in spellings]
        use(found)
        return bool(found)

    def number(self, token: Numbered) -> int:
        """Use up a token for its number."""
        limits.at_most(
            abs(token.number),
            limits.NUMBER,
            "The limit is {most:,} for a number such as “{typed}”.",
            typed=shortened(self.typed(token), 30),
        )
        token.used = True
        return token.number

    def bracketed(self, token: Token) -> bool:
        return any(each.start() < token.start < each.end() for each in _BRACKETED.finditer(self.source))

    def typed(self, first: Token, last: Token | None = None) -> str:
        return self.source[first.start : (last or first).end]

    def respelled(self, first: Token, replacement: str, last: Token | None = None) -> str:
        """The whole roll with one stretch corrected."""
        before = self.source[: first.start]
        space = "" if before.endswith("+") else " "
        return one_line(f"{before}{space}{replacement} {self.source[(last or first).end :]}")

    def relabelled(self, first: Token) -> str:
        """The whole roll with a token, and the words and numbers after it, moved into the label."""
        last = first
        while following := last.next_free(Word, Number):
            last = following
        return f"{self.respelled(first, '', last)} # {self.typed(first, last)}"

    def label(self) -> str:
        pieces, position = [], 0
        for token in self.tokens:
            if token.used:
                pieces.append(self.source[position : token.start])
                position = token.end
        pieces.append(self.source[position:])
        spare = [_trimmed(piece) for piece in pieces if squash(piece) or re.search(r"[^\x00-\u2100]", piece)]
        return " ".join(filter(None, [*spare, self.marked_label]))


def split_label(typed: str) -> tuple[str, str]:
    end = found.end() if (found := _HASH.match(typed)) else 0
    return typed[:end], typed[end + 1 :].strip()


def _refuse_lookalikes(source: str) -> None:
    if source.isascii():
        return
    if ARROW in source:
        before, _, after = source.partition(ARROW)
        raise Refusal(
            tr("What follows {arrow} is not a whole preview, so it could be part of the roll.", arrow=ARROW),
            before.strip(),
            one_line(f"{before} {after}"),
        )
    if dice := _OTHER_DICE.search(source):
        raise Refusal(tr("I cannot tell whether “{dice}” is dice.", dice=dice[0]), f"{dice[1]}d{dice[2]}")
    # Folded, 2d6² would be 2d62.
    for digit, character in pairwise(f" {source}"):
        if unicodedata.category(character) == "No" and not digit.isalpha():
            raise Refusal(
                tr(
                    "“{character}” is not a plain digit. If it is part of a label, put that after #.",
                    character=character,
                )
            )


def _trimmed(piece: str) -> str:
    """Drop the punctuation that only set a label apart from the clauses around it."""
    trimmed = _DEBRIS.sub("", piece)
    return piece.strip() if "*" in trimmed or "_" in trimmed or re.search(r"[*_]\w", piece) else trimmed


def _join_names(tokens: list[Token], sheet: Sheet) -> list[Token]:
    """Make one word of each name that takes several, so that `Sword Practice` is no practice roll."""
    names = [each.name for part in (sheet.traits, sheet.weapons, sheet.boons, sheet.rolls) for each in part]
    keys = _GAME_NAMES.union(squash(name) for name in names if not name.isalpha())
    joined: list[Token] = []
    while tokens:
        first, key, longest = tokens[0], "", None
        for place, token in enumerate(tokens[:_LONGEST_NAME]):
            if not (part := squash(token.text)) or (place and token.text[0] == "+"):
                break
            key += part
            if place and key in keys:
                longest = place, Word(key, first.start, token.end, first.gap)
        joined.append(longest[1] if longest else first)
        del tokens[: longest[0] + 1 if longest else 1]
    return joined
