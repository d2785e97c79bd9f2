"""Cutting a typed roll into clauses, numbers and words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core import limits
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import LETTER, fold_character, one_line, squash

_END = rf"(?!{LETTER})"
_GAP = r"""[\s.,:;=!?'"()\[\]*_]*"""
_WHOLE = r"(\d++)(?![.,]\d|d\d)"
_DICE_UNIT, _POINT_UNIT = "dice|die|d", "points?|pts?|p"
_UNIT = rf"\s*(?:bonus\s+)?(?:(?:{_DICE_UNIT})(?:10(?!\d|\s*p))?|{_POINT_UNIT}){_END}"
_SMALL_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_HOW_MANY = rf"\d+|\b(?:{'|'.join(_SMALL_NUMBERS)})(?=\s)"
_SPENT = rf"(?:{_HOW_MANY}){_UNIT}"
_FILLER = rf"(?:\s+(?:number|is|of|on){_END})*"

# The first pattern to match wins.
_PATTERNS = {
    "target": rf"(?:versus|vs|tn|target|dc|>=){_FILLER}{_GAP}{_WHOLE}",
    "goal": rf"(?:gn|goal){_FILLER}{_GAP}{_WHOLE}",
    "vp": rf"vp(?:\s+target)?{_GAP}{_WHOLE}",
    "nocap": rf"no[\s-]?cap{_END}",
    "cap": rf"cap{_GAP}{_WHOLE}",
    "need": rf"need(?:s|ing)?{_GAP}{_WHOLE}(?:\s*success(?:es)?{_END})?",
    "crit": rf"crit{_FILLER}{_GAP}{_WHOLE}(?:-20(?!\d)|\+(?!\s*\d))?",
    "fail": rf"fail{_FILLER}{_GAP}(?:1-)?{_WHOLE}",
    "spend": rf"spend{_GAP}{_SPENT}(?:(?:[\s,&+·]|and)*{_SPENT})*",
    "dice": (
        r"(?:([+-])\s*)?(?:(\d+)\s*)?d(?:(\d++|%)|\s+(10|20)(?!\d))"
        rf"(?:\s*(k[hl]?|keep\s+(?:high|low)(?:est)?|keep(?=\s*\d)){_END}\s*(\d*))?"
    ),
    "extra_vp": rf"([+-])\s*(\d+)\s*vps?{_END}",
    "extra_dice": rf"([+-])\s*(\d+)\s*(?:{_DICE_UNIT}){_END}",
    "fraction": r"[+-]?\d+[.,]\d+",
    "signed": r"([+-])\s*(\d+)",
    "amount": rf"\d+{_UNIT}",
    "number": r"(\d+)",
    "word": rf"{LETTER}+(?:['-]{LETTER}+)*",
    "plus": r"\+",
    "comparison": r"[<>=]+\s*(\d+)",
}
_SCANNER = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_GROUP_COUNTS = {kind: re.compile(pattern).groups for kind, pattern in _PATTERNS.items()}
_LONGEST_NAME = 8
_DEBRIS = re.compile(r"""^[\s,;:.!?+=)\]*_–—-]+|[\s,;:+=(\[*_–—-]+$""")


@dataclass(slots=True, eq=False)
class Token:
    kind: str
    text: str
    parts: tuple[str, ...]
    start: int
    end: int
    # The folded characters between the token before and this one.
    gap: str
    before: "Token | None" = None
    after: "Token | None" = None
    used: bool = False

    @property
    def number(self) -> int:
        value = int(self.parts[-1])
        return -value if self.parts[0] == "-" else value

    @property
    def joined(self) -> bool:
        return self.before is not None and not self.gap

    def is_free(self, *kinds: str) -> bool:
        return not self.used and self.kind in kinds

    def next_free(self, *kinds: str) -> "Token | None":
        return self.after if self.after and self.after.is_free(*kinds) else None

    def follows_free(self, *kinds: str) -> bool:
        return self.before is not None and self.before.is_free(*kinds)


class Line:
    """One typed roll. Readers use up its tokens, and the words left over are the label."""

    def __init__(self, text: str, sheet: Sheet = Sheet()) -> None:
        typed = without_preview(text)
        limits.at_most(len(typed), limits.ROLL_LENGTH, "characters a roll")
        self.source, *label = re.split("[#＃]", typed, maxsplit=1)
        self._marked_label = "".join(label).strip()
        self.tokens = _join_names(_scan(self.source), sheet)
        for token, following in zip(self.tokens, self.tokens[1:], strict=False):
            token.after, following.before = following, token

    def free(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.is_free(*kinds)]

    def take(self, what: str, *kinds: str) -> Token | None:
        """The one clause of its kind, if there is one."""
        found = self.free(*kinds)
        if len(found) > 1:
            raise Refusal(
                f"There are two {what}: “{self.typed(found[0])}” and “{self.typed(found[1])}”.",
                self.respelled(found[1], ""),
            )
        for token in found:
            token.used = True
        return found[0] if found else None

    def take_number(self, what: str, kind: str, default: int) -> int:
        token = self.take(what, kind)
        return self.number(token, what) if token else default

    def take_sum(self, what: str, kind: str) -> int:
        amount = sum(self.number(token, what) for token in self.free(kind))
        limits.at_most(abs(amount), limits.NUMBER, f"for {what}")
        return amount

    def take_flag(self, *spellings: str) -> bool:
        found = [token for token in self.free("word") if token.text in spellings]
        for token in found:
            token.used = True
        return bool(found)

    def number(self, token: Token, what: str) -> int:
        """Use up a token for its number."""
        limits.at_most(abs(token.number), limits.NUMBER, f"for {what}")
        token.used = True
        return token.number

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
        while following := last.next_free("word", "number"):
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
        return " ".join(filter(None, [*spare, self._marked_label]))


def amounts(spend: Token) -> Iterator[tuple[int, bool]]:
    """Each number in a `spend` clause, and whether it counts dice rather than points."""
    for number, unit in re.findall(rf"({_HOW_MANY})({_UNIT})", spend.text):
        yield _SMALL_NUMBERS.get(number) or int(number), "d" in unit


def without_preview(text: str) -> str:
    """A roll without the preview that a suggestion put after it."""
    return one_line(text.partition("→")[0])


def _trimmed(piece: str) -> str:
    """Drop the punctuation that only set a label apart from the clauses around it."""
    trimmed = _DEBRIS.sub("", piece)
    return piece.strip() if "*" in trimmed or "_" in trimmed or re.search(r"[*_]\w", piece) else trimmed


def _scan(source: str) -> list[Token]:
    pieces = [fold_character(character) for character in source]
    folded = "".join(pieces)
    origins = [index for index, piece in enumerate(pieces) for _ in piece] + [len(source)]
    tokens, position = [], 0
    for match in _SCANNER.finditer(folded):
        kind = str(match.lastgroup)
        first_part = _SCANNER.groupindex[kind]
        parts = match.groups("")[first_part : first_part + _GROUP_COUNTS[kind]]
        text = squash(match[0]) if kind == "word" else match[0]
        gap = folded[position : match.start()]
        tokens.append(Token(kind, text, parts, origins[match.start()], origins[match.end()], gap))
        position = match.end()
    return tokens


def _join_names(tokens: list[Token], sheet: Sheet) -> list[Token]:
    """Make one word of each trait that takes several, so that `Sword Practice` is no practice roll."""
    keys = {trait.key for trait in sheet.traits if not trait.name.isalpha()}
    joined: list[Token] = []
    while tokens:
        for length in range(min(len(tokens), _LONGEST_NAME) if keys else 0, 1, -1):
            first, last = tokens[0], tokens[length - 1]
            if (key := squash("".join(token.text for token in tokens[:length]))) in keys and squash(
                last.text
            ):
                tokens[:length] = [Token("word", key, (), first.start, last.end, first.gap)]
                break
        joined.append(tokens.pop(0))
    return joined
