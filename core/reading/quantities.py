"""The one reader of quantities, for bags, recipes and loot: `3 torches`, `Darts x5`, `a rope`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from core import limits
from core.phrases import tr
from core.reading import names
from core.refusal import Refusal
from core.text import LETTER, fold, one_line, printable, shortened

_SMALL = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_SMALL.split(), start=1)},
    **{"a": 1, "an": 1, "dozen": 12, "a dozen": 12, "two dozen": 24, "half a dozen": 6, "fifteen": 15},
    **{"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100, "one hundred": 100},
}
_IN_WORDS = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
DIGITS = r"[1-9]\d{0,2}(?:[,.'’ ]\d{3})+(?!\d)|\d+"
MEASURE = (
    r"(?:ft|foot|feet|m|mm|cm|km|met(?:er|re)s?|in|inch(?:es)?|yd|yards?|lbs?|pounds?|kg|g|oz|l|ml|lit(?:er|re)s?"
    r"|gallons?|gauge|cal|calibre|caliber|handed|sided|man|person)\b"
)
_VAGUE = "(?:few|lot|little|couple) "
COINS = r"(?:gp|sp|cp|pp|ep|cr|fb|gold|silver|copper|platinum)\b"
_METALS = {"gp": "gold", "sp": "silver", "cp": "copper", "pp": "platinum", "ep": "electrum"}
_A_METAL = re.compile(rf"({'|'.join((*_METALS, *_METALS.values()))})(?: coins?| pieces?)?")
# A lone crown or talon is a thing, and several are money.
_MONEY = re.compile(
    rf"(?:{COINS}|electrum)(?: coins?| pieces?)?|coins?|money|cash|credits?|firebirds?|pence|penn(?:y|ies)"
    r"|(?:gold |silver )?(?:crowns|talons|crests|marks|(?:dollar|ducat|florin|guilder|shilling)s?)"
    # What counts as money cannot follow the party's language, or a change of language would fill bags.
    r"|(?:gold|silber|kupfer)?(?:m[uü]nzen?|taler)|(?:gold|silber|kupfer)st[uü]cke?|silber|kupfer|geld"
    r"|feuerv[oö]gel|kronen|dukaten|gulden"
)
_BEFORE = re.compile(
    rf"(?:[x×] ?)?(?P<count>{DIGITS}|{_IN_WORDS})(?: ?[x×](?: |(?=(?-i:[A-Z])))| (?!{MEASURE}|{_VAGUE})"
    rf"|(?={COINS}))(?P<name>.+)",
    re.I,
)
_AFTER = re.compile(
    rf"(?P<name>.+?)(?:(?: [x×*]|×) ?|, ?|: ?| [-–—] |\t| ?[(\[](?:[x×] ?)?(?=[\d,. ]+x?[)\]]$))"
    rf"(?P<count>{DIGITS})(?:x?[)\]])?",
    re.I,
)
HEADING = re.compile(r"loot|treasure|items|inventory|equipment|gear|(?!.*:[\w+-]+:$).*:|total:.*", re.I)
BULLET = re.compile(r"^(?:[-*•·–—+]\s+(?:\[[ x]\]\s+)?|•|\d{1,2}[.)]\s+)")
_CELL = re.compile(
    r"""(?:"[^"]*"|„[^“”]*[“”]|»[^«]*«|“[^”]*”|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]"""
    r"""|(?<=\d),(?=\d{3}(?!\d)|\d\d?(?!\d) ?[^\W\d])|[^,;\t])+"""
)
_BELONGS_BEFORE = re.compile(rf"(?:[x×] ?)?(?:{DIGITS})|[\d.]+[ -]?(?:{MEASURE}|['\"’”])\.?(?: long)?", re.I)
_WORD = re.compile(r"[\w']+|\S")
_LEADING = """x × + worth half containing holding including carrying showing bearing size level mark
tier grade model"""
_LEADS_TO_A_NUMBER = frozenset(_LEADING.split())
_IRREGULAR = {
    "men": "man",
    "feet": "foot",
    "teeth": "tooth",
    "mice": "mouse",
    "geese": "goose",
    "dice": "die",
}
# Plural in form, and not more of the same thing.
_NO_SINGULAR = frozenset(("glasses", "arms", "irons", "shorts", "spirits", "goods"))


@dataclass(frozen=True, slots=True)
class Lot:
    name: str
    # None when no number was given.
    count: int | None = None

    @property
    def quantity(self) -> int:
        return self.count or 1


def read_lot(text: str, known: Collection[str] = ()) -> Lot:
    """Read a count and a name. Text in quotes is a name, and so is one that is known already."""
    if (name := names.quoted(text)) or fold(text) in map(fold, known):
        return named(name or text)
    # `Arrows 20x`, and a count that an aside follows.
    text = re.sub(r" (\d+)x$", r" x\1", re.sub(r"( [x×] ?\d+)( \([^()]*\))$", r"\2\1", text))
    if re.fullmatch(r"(?!An? )[A-Z][a-z]+(?: [A-Z][a-z]+){2,}", text):
        return named(text)
    before, after = _BEFORE.fullmatch(text), _AFTER.fullmatch(text)
    if re.match(
        r"\d*d\d+\b|\d+[.,]\d\d?(?!\d) ?+(?!" + MEASURE + r")|\d+ ?[-–/] ?\d+ (?!" + MEASURE + ")", text
    ):
        raise Refusal(
            tr("“{text}” needs one whole number. To keep it as a name, put it in quotes.", text=text),
            f'"{text}"',
        )
    if before and after and _count(before) != 1:
        raise Refusal(
            tr("“{text}” has two quantities. Put the name in quotes.", text=text),
            f'{before["count"]} "{before["name"]}"',
        )
    found = after or before
    if (
        not found
        or re.match(r"0\d", found["count"])
        or not re.search(rf"{LETTER}|[^\x00-\u2100]", found["name"])
    ):
        return named(text)
    if not (count := _count(found)):
        raise Refusal(
            tr("“{text}” is none at all. To keep it as a name, put it in quotes.", text=text), f'"{text}"'
        )
    limits.at_most(count, limits.QUANTITY, "The limit is {most:,} of one item.")
    return Lot(named(found["name"]).name, count)


def named(text: str) -> Lot:
    name = names.quoted(text) or text
    limits.at_most(
        len(name),
        limits.TITLE_LENGTH,
        "The limit is {most:,} characters an item's name (“{name}”).",
        name=shortened(name, 30),
    )
    return Lot(name)


def read_lots(text: str, known: Collection[str] = ()) -> list[Lot]:
    """A list, with commas, semicolons, lines or bullets between, or with its lines glued together."""
    keys = set(map(fold, known))
    if fold(text) in keys:
        return [named(one_line(text))]
    lots = []
    for line in printable(text).splitlines():
        for piece in _pieces(line, keys):
            if len(text.split()) > 1 and HEADING.fullmatch(piece) and fold(piece) != fold(text):
                continue
            lots.append(named(piece) if fold(piece) in keys else read_lot(piece))
            limits.at_most(len(lots), limits.LISTED_ITEMS, "The limit is {most:,} items a list.")
    if not lots:
        raise no_item()
    return lots


def cells_of(line: str) -> list[str]:
    """The parts of a line between its commas, semicolons and tabs."""
    return [cell for found in _CELL.findall(line) if (cell := one_line(found))]


def whole_number(digits: str) -> int:
    """The number that text matching DIGITS stands for, whatever is between its thousands."""
    return int(re.sub(r"\D", "", digits)[:20])


def no_item() -> Refusal:
    return Refusal(tr("There is no item in that."), "3 torches, a rope, 50 silver")


def is_quoted(name: str, text: str) -> bool:
    return f'"{fold(name)}"' in fold(text)


def is_money(name: str) -> bool:
    return _MONEY.fullmatch(fold(name)) is not None


def same_thing(one: str, other: str) -> bool:
    """Whether two names differ only by a plural, as `Torch` and `torches` do."""
    if beginnings(one) != beginnings(other):
        return False
    return all(a & b for a, b in zip(_forms(one), _forms(other), strict=True))


@lru_cache(maxsize=4096)
def beginnings(name: str) -> tuple[str, ...]:
    """The first letters of a name's words.

    No plural changes these, so they rule out most of a bag quickly.
    """
    return tuple(_IRREGULAR.get(word, word)[:2] for word in _words(name))


def metal_of(name: str) -> str:
    """The metal of a coin. `gp`, `gold` and `gold pieces` are all gold. Empty for anything else."""
    return _METALS.get(found[1], found[1]) if (found := _A_METAL.fullmatch(fold(name))) else ""


def _words(name: str) -> list[str]:
    return _WORD.findall(metal_of(name) or fold(name))


@lru_cache(maxsize=4096)
def _forms(name: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(_singulars(word)) for word in _words(name))


def _singulars(word: str) -> Iterator[str]:
    """Every word that this could be the plural of. Unlike a dictionary's, it suits made-up words too."""
    yield _IRREGULAR.get(word, word)
    if word in _NO_SINGULAR or word.endswith(("ss", "'s")) or len(word) < 4:
        return
    for plural, singular in (
        ("s", ""),
        ("(?<=[sxzho])es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
        ("aves", "aff"),
    ):
        yield re.sub(f"{plural}$", singular, word)


def _count(found: re.Match[str]) -> int:
    return _NUMBER_WORDS.get(found["count"].lower()) or int(re.sub(r"\D", "", found["count"]))


def _pieces(line: str, known: set[str]) -> Iterator[str]:
    line = re.sub(r"^(?:loot|treasure|items|inventory|equipment|gear) ?:\s*", "", line.strip(), flags=re.I)
    bulleted = BULLET.match(line)
    marks = r"\s[-*•·]\s(?!\d+\s*(?:$|[-*•·]\s))|\s\d{1,2}[.)]\s" if bulleted else r"\s•\s"
    for item in re.split(marks, line[bulleted.end() :] if bulleted else line):
        cells = cells_of(item)
        while cells:
            length = next((n for n in range(min(len(cells), 4), 1, -1) if _is_one(cells[:n], known)), 1)
            cell = ", ".join(cells[:length])
            del cells[:length]
            yield from [cell] if _is_known(cell, known) or names.quoted(cell) else _unglued(cell)


def _is_one(cells: list[str], known: set[str]) -> bool:
    """`Rope, 50 ft` and `Torch, 3` each have a comma of their own."""
    return all(map(_BELONGS_BEFORE.fullmatch, cells[1:])) or _is_known(", ".join(cells), known)


def _is_known(cell: str, known: set[str]) -> bool:
    counted = _BEFORE.fullmatch(cell) or _AFTER.fullmatch(cell)
    return fold(cell) in known or (counted is not None and fold(counted["name"]) in known)


def _unglued(cell: str) -> Iterator[str]:
    """A slash command turns line breaks into spaces: `3 torches 2 rations`, `Darts x5 Rope`."""
    words = re.findall(
        r'"[^"]*"\S*|„[^“”]*[“”]\S*|»[^«]*«\S*|“[^”]*”\S*|\([^()]*\)\S*|\S+',
        re.sub(r"^(?:and|&) |(?:(?<=\w{3})|(?<=\)))\.$", "", cell),
    )
    start = 0
    for place in range(1, len(words)):
        if place <= start:
            continue
        so_far, rest = " ".join(words[start:place]), " ".join(words[place : place + 4])
        is_counted = _BEFORE.fullmatch(so_far) and so_far[0].isdigit() and so_far.endswith("s")
        if (
            (words[place] == "+" and not rest[2:].isdecimal())
            or (words[place] == "and" and is_counted)
            or (
                words[place] in ("and", "&", "plus") and _BEFORE.match(" ".join(words[place + 1 : place + 5]))
            )
        ):
            yield so_far
            start = place + 1
        elif _begins_another(so_far, rest):
            yield so_far
            start = place
    if words[start:]:
        yield " ".join(words[start:])


def _begins_another(so_far: str, rest: str) -> bool:
    if re.search(r" (?:[x×] ?\d+|\(\d+\))$", so_far):
        return not rest.startswith(("(", "["))
    last = fold(so_far).rpartition(" ")[2]
    counted = _BEFORE.match(rest)
    if (
        not counted
        or counted["name"].startswith(("(", "["))
        or last in names.EVERYDAY
        or last in _LEADS_TO_A_NUMBER
        or not last.strip("-–:.,0123456789")
    ):
        return False
    if not counted["count"][0].isdigit():
        return counted["count"] in ("a", "an") and _BEFORE.fullmatch(so_far) is not None
    several = any(word.endswith("s") for word in counted["name"].split()) or re.match(COINS, counted["name"])
    return _BEFORE.fullmatch(so_far) is not None or bool(several) or bool(re.match(r"\d+ ?[x×] ", rest))
