"""The kinds of token that a roll is cut into, and the cutting."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from core.bank import Bank
from core.text import LETTER, fold_character, squash

K = TypeVar("K", bound="Token")

END = rf"(?!{LETTER})"
_GAP = r"""[\s.,:;=!?'"()\[\]*_]*"""
_WHOLE = r"(?P<value>\d++)(?![.,]\d|d\d)"
_SIGNED = r"(?P<sign>[+-])\s*(?P<value>\d+)"
_DICE_UNIT, _POINT_UNIT = "dice|die|d", "points?|pts?|p"
_UNIT = rf"\s*(?:bonus\s+)?(?:(?:{_DICE_UNIT})(?:10(?!\d|\s*p))?|{_POINT_UNIT}){END}"
_SMALL_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_HOW_MANY = rf"\d+|\b(?:{'|'.join(_SMALL_NUMBERS)})(?=\s)"
_SPENT = rf"(?:{_HOW_MANY}){_UNIT}"
_FILLER = rf"(?:\s+(?:number|is|of|on){END})*"


@dataclass(eq=False)
class Token:
    PATTERN: ClassVar[str]

    # Folded, as is the gap between the token before and this one.
    text: str
    start: int
    end: int
    gap: str
    parts: dict[str, str] = field(default_factory=dict)
    before: "Token | None" = None
    after: "Token | None" = None
    used: bool = False

    @property
    def joined(self) -> bool:
        return self.before is not None and not self.gap

    def is_free(self, *kinds: type["Token"]) -> bool:
        return not self.used and isinstance(self, kinds)

    def next_free(self, *kinds: type[K]) -> K | None:
        return self.after if isinstance(self.after, kinds) and not self.after.used else None

    def follows_free(self, *kinds: type["Token"]) -> bool:
        return self.before is not None and self.before.is_free(*kinds)


class Numbered(Token):
    @property
    def number(self) -> int:
        return int(self.parts.get("sign", "") + self.parts["value"])


class Target(Numbered):
    PATTERN = rf"(?:versus|vs|tn|target|dc|>=){_FILLER}{_GAP}{_WHOLE}"


class Goal(Numbered):
    PATTERN = rf"(?:gn|goal){_FILLER}{_GAP}{_WHOLE}"


class VpTarget(Numbered):
    PATTERN = rf"vp(?:\s+target)?{_GAP}{_WHOLE}"


class NoCap(Token):
    PATTERN = rf"no[\s-]?cap{END}"


class Cap(Numbered):
    PATTERN = rf"cap{_GAP}{_WHOLE}"


class Need(Numbered):
    PATTERN = rf"need(?:s|ing)?{_GAP}{_WHOLE}(?:\s*success(?:es)?{END})?"


class Crit(Numbered):
    PATTERN = rf"crit{_FILLER}{_GAP}{_WHOLE}(?:-20(?!\d)|\+(?!\s*\d))?"


class Fail(Numbered):
    PATTERN = rf"fail{_FILLER}{_GAP}(?:1-)?{_WHOLE}"


class Spend(Token):
    PATTERN = rf"spen(?:ding|ds|d|t){_GAP}{_SPENT}(?:(?:[\s,&+·]|and)*{_SPENT})*"

    @property
    def amount(self) -> Bank:
        spent = Bank()
        for typed, unit in re.findall(rf"({_HOW_MANY})({_UNIT})", self.text):
            number = _SMALL_NUMBERS.get(typed) or int(typed)
            spent += Bank(dice=number) if "d" in unit else Bank(points=number)
        return spent


class SpendWyrd(Token):
    PATTERN = (
        rf"spen(?:ding|ds|d|t){_GAP}(?:(?P<many>{_HOW_MANY})\s*(?:points?\s+of\s+)?)?wyrd(?:\s+points?)?{END}"
    )

    @property
    def amount(self) -> int:
        typed = self.parts["many"] or "1"
        return _SMALL_NUMBERS.get(typed) or int(typed)


class Dice(Token):
    PATTERN = (
        r"(?:(?P<sign>[+-])\s*)?(?:(?P<count>\d+)\s*)?"
        rf"(?:d|(?<!{LETTER})[wкд](?=\d))(?P<sides>\d++|%|f(?![a-z]{3})|\s+(?:10|20)(?!\d))"
    )

    @property
    def count(self) -> int:
        return int(self.parts["count"] or 1)

    @property
    def sign(self) -> str:
        return self.parts["sign"]

    @property
    def sides(self) -> int:
        return {"%": 100, "f": 3}.get(self.parts["sides"]) or int(self.parts["sides"])


class ExtraVp(Numbered):
    PATTERN = rf"{_SIGNED}\s*vps?{END}"


class ExtraDice(Numbered):
    PATTERN = rf"{_SIGNED}\s*(?:{_DICE_UNIT}|w|wurfel){END}"


class Fraction(Token):
    PATTERN = r"[+-]?\d+[.,]\d+"


class Signed(Numbered):
    PATTERN = _SIGNED


class Amount(Token):
    PATTERN = rf"\d+{_UNIT}"


class Number(Numbered):
    PATTERN = r"(?P<value>\d+)"


class Word(Token):
    PATTERN = rf"{LETTER}+(?:(?:'|-(?![dwкд]\d)){LETTER}+)*"


class Plus(Token):
    PATTERN = r"\+"


class Comparison(Numbered):
    PATTERN = r"[<>=]+\s*(?P<value>\d+)"


class Scanner:
    """The first kind to match wins. What none matches lies in the gaps."""

    def __init__(self, *kinds: type[Token]) -> None:
        self._kinds = {kind.__name__: (kind, re.compile(kind.PATTERN)) for kind in kinds}
        unnamed = (
            f"(?P<{kind.__name__}>{re.sub('[(][?]P<[a-z_]+>', '(?:', kind.PATTERN)})" for kind in kinds
        )
        self._any = re.compile("|".join(unnamed))

    def scan(self, source: str) -> Iterator[Token]:
        pieces = [fold_character(character) for character in source]
        folded = "".join(pieces)
        origins = [index for index, piece in enumerate(pieces) for _ in piece] + [len(source)]
        position = 0
        for found in self._any.finditer(folded):
            kind, own = self._kinds[str(found.lastgroup)]
            start, end = found.span()
            parts = again.groupdict("") if own.groups and (again := own.match(folded, start)) else {}
            text = squash(found[0]) if kind is Word else found[0]
            yield kind(text, origins[start], origins[end], folded[position:start], parts)
            position = end


POOLS = Scanner(
    *(Target, Goal, VpTarget, NoCap, Cap, Need, Crit, Fail, SpendWyrd, Spend, Dice, ExtraVp, ExtraDice),
    *(Fraction, Signed, Amount, Number, Word, Plus, Comparison),
)


def use(tokens: Sequence[Token]) -> None:
    for token in tokens:
        token.used = True
