"""The lines of a sheet that give experience, money and belongings.

Money and belongings wait among the sheet's notes, under these labels, until they are put in the bag.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from core import limits
from core.phrases import tr
from core.reading.names import EVERYDAY
from core.reading.quantities import DIGITS, is_money, metal_of, same_thing, whole_number
from core.sheet_text.edit import Doubt
from core.text import fold

CASH, EQUIPMENT = "Cash:", "Equipment:"

_EXPERIENCE = r"(?:unspent )?(?:experience|exp|xp)(?: points?)?"
_CASH = r"cash|money|purse"
_SYMBOLS = {"$": "dollars", "£": "pounds", "€": "euros"}
_LABEL = r"(?P<label>[^\W\d]+(?: [^\W\d]+){0,2}?)[ :=]+"
_LABEL_FIRST = re.compile(rf"{_LABEL}(?P<sign>[+-]?)(?P<symbol>[$£€]?)(?P<amount>{DIGITS})(?P<rest>.*)")
_NUMBER_FIRST = re.compile(rf"(?P<amount>{DIGITS}) ?(?P<label>[^\W\d]+(?: [^\W\d]+)?)\.?(?P<rest> \d.*)?")
_THOUSANDS = re.compile(r"(?:([^\W\d]+)[ :=]+|(?<![\d,]))[$£€]?\d{1,3}(?:,\d{3})+(?![\d])(?: ?([^\W\d]+))?")
_BEFORE_A_LABEL = re.compile(rf"(?<=[\d)]) (?=(?:{_EXPERIENCE}|{_CASH})\b[ :=]+\d)", re.I)
# On a sheet, these are more often a creature's rating, a pool of points or a skill.
_MORE_OFTEN_TRAITS = ("cr", "sp", "pp", "ep", "cp", "credit", "talons", "crests", "marks")


@dataclass(frozen=True, slots=True)
class Wealth:
    # As it was typed. A trait of this name gives way to it.
    label: str
    amount: int
    # Empty for experience.
    coin: str = ""

    @property
    def note(self) -> str:
        return f"{CASH} {self.amount} {self.coin}"


def names_wealth(name: str) -> bool:
    is_a_coin = is_money(name) and fold(name) not in _MORE_OFTEN_TRAITS
    return is_a_coin or bool(re.fullmatch(f"{_EXPERIENCE}|{_CASH}", fold(name)))


def has_thousands(line: str) -> bool:
    """Whether a comma marks thousands, as in `Gold: 1,200`, and so divides no cells."""
    words = (word for found in _THOUSANDS.findall(line) for word in found)
    return not re.search('[\t|"]', line) and any(map(names_wealth, words))


def unglued(piece: str) -> list[str]:
    return _BEFORE_A_LABEL.split(piece, maxsplit=1)


def take(piece: str, *, in_prose: bool, after_money: bool) -> tuple[Wealth | Doubt, str] | None:
    """What a piece of a line begins with, and the rest of it. `SP 30` is silver only `after_money`."""
    if (found := _NUMBER_FIRST.fullmatch(piece)) and not in_prose:
        amount, label, rest = whole_number(found["amount"]), found["label"], (found["rest"] or "").strip()
        if is_money(label) or re.fullmatch(_EXPERIENCE, fold(label)):
            return _checked(Wealth(label, amount, label * is_money(label)), piece), rest
    found = _LABEL_FIRST.fullmatch(piece)
    if not found or not (names_wealth(label := found["label"]) or (after_money and metal_of(label))):
        return None
    amount, rest = whole_number(found["amount"]), found["rest"].removesuffix(".")
    if found["sign"]:
        return Doubt(
            piece, tr("A sheet gives the whole amount. The GM gives experience, and your bag has Pay…")
        ), ""
    if re.match(r" ?[/+-]|[.,]\d|d\d|k\b", rest):
        return Doubt(piece, tr("Give the whole amount, as one number.")), ""
    if re.fullmatch(_EXPERIENCE, fold(label)):
        rest = re.sub(r"(?i)^ ?(?:xp|points?|unspent)\b", "", rest).strip()
        if rest[:1].isalpha() and not re.search(r"\d", rest):
            return Doubt(piece, tr("If that is unspent experience, give only its number.")), ""
        return _checked(Wealth(label, amount), piece), rest
    words = rest.split()
    is_only_a_coin = len(words) == 1 and words[0].isalpha() and fold(words[0]) not in EVERYDAY
    length = next((n for n in (2, 1) if is_money(" ".join(words[:n]))), int(is_only_a_coin))
    coin = " ".join(words[:length]) or _SYMBOLS.get(found["symbol"]) or label.lower().replace("purse", "cash")
    return _checked(Wealth(label, amount, coin), piece), " ".join(words[length:])


def _checked(wealth: Wealth, piece: str) -> Wealth | Doubt:
    most = limits.QUANTITY if wealth.coin else limits.EXPERIENCE
    if len(wealth.coin) > limits.NAME_LENGTH:
        return Doubt(
            piece, tr("The limit is {name_length} characters a name.", name_length=limits.NAME_LENGTH)
        )
    return wealth if wealth.amount <= most else Doubt(piece, tr("The limit is {most:,}.", most=most))


def money_in(notes: Iterable[str]) -> dict[str, int]:
    purse: Counter[str] = Counter()
    for note in notes:
        found = _NUMBER_FIRST.fullmatch(note.removeprefix(f"{CASH} ")) if note.startswith(CASH) else None
        if found and not found["rest"]:
            coin = next((each for each in purse if same_thing(each, found["label"])), found["label"])
            purse[coin] += whole_number(found["amount"])
    return dict(purse)


def without_cash_given_again(notes: Iterable[str], new_notes: Iterable[str]) -> list[str]:
    """A coin that is written again has a new amount, and is not more of it."""
    given = money_in(new_notes)
    return [note for note in notes if not any(same_thing(a, b) for a in money_in([note]) for b in given)]


def is_for_the_bag(note: str) -> bool:
    return note.startswith(f"{EQUIPMENT} ") or bool(money_in([note]))


def equipment_in(notes: Iterable[str]) -> str:
    """The equipment that some notes list, with a line for each note."""
    listed = (note for note in notes if note.startswith(f"{EQUIPMENT} "))
    return "\n".join(note.removeprefix(EQUIPMENT).strip() for note in listed)
