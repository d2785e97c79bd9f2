"""The lines of a sheet that give experience, money and belongings.

Money and belongings wait among the sheet's notes, under these labels, until they are put in the bag.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from core import limits
from core.reading.quantities import DIGITS, is_money, same_thing, whole_number
from core.sheet_text.edit import Doubt
from core.text import fold

CASH, EQUIPMENT = "Cash:", "Equipment:"

_EXPERIENCE = r"(?:unspent )?(?:experience|exp|xp)(?: points?)?"
_CASH = r"cash|money|purse"
_LABELLED = re.compile(
    rf"(?P<label>[^\W\d]+(?: [^\W\d]+){{0,2}}?)[ :=]+(?P<sign>[+-]?)(?P<amount>{DIGITS})(?P<rest>.*)"
)
_COIN_LAST = re.compile(rf"(?P<amount>{DIGITS}) ?(?P<coin>[^\W\d]+(?: [^\W\d]+)?)\.?")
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
    return bool(re.fullmatch(f"{_EXPERIENCE}|{_CASH}", fold(name))) or _is_a_coin(name)


def _is_a_coin(name: str) -> bool:
    return is_money(name) and fold(name) not in _MORE_OFTEN_TRAITS


def unglued(piece: str) -> list[str]:
    return _BEFORE_A_LABEL.split(piece, maxsplit=1)


def take(piece: str) -> tuple[Wealth | Doubt, str] | None:
    """What a piece of a line begins with, and the rest of it."""
    if (alone := _COIN_LAST.fullmatch(piece)) and is_money(alone["coin"]):
        return _checked(Wealth("", whole_number(alone["amount"]), alone["coin"]), piece), ""
    found = _LABELLED.fullmatch(piece)
    if not found or not names_wealth(label := found["label"]):
        return None
    amount, rest = whole_number(found["amount"]), found["rest"].removesuffix(".")
    if found["sign"] or re.match(r" ?[/+-]|[.,]\d|d\d|k\b", rest):
        return Doubt(piece, "Give the whole amount, as one number."), ""
    words = rest.split()
    if re.fullmatch(_EXPERIENCE, fold(label)):
        return _checked(Wealth(label, amount), piece), re.sub(r"(?i)^ ?(?:xp|points?)\b", "", rest).strip()
    is_only_a_coin = len(words) <= 2 and all(map(str.isalpha, words))
    length = next((n for n in (2, 1) if is_money(" ".join(words[:n]))), len(words) * is_only_a_coin)
    coin = " ".join(words[:length]) or label.lower().replace("purse", "cash")
    return _checked(Wealth(label, amount, coin), piece), " ".join(words[length:])


def _checked(wealth: Wealth, piece: str) -> Wealth | Doubt:
    most = limits.QUANTITY if wealth.coin else limits.EXPERIENCE
    if wealth.amount > most or len(wealth.coin) > limits.NAME_LENGTH:
        return Doubt(
            piece,
            f"The limit is {most:,}, of a coin of {limits.NAME_LENGTH} letters."
            if wealth.coin
            else f"The limit is {most:,}.",
        )
    return wealth


def money_in(notes: Iterable[str]) -> dict[str, int]:
    purse: Counter[str] = Counter()
    for found in filter(
        None, (_COIN_LAST.fullmatch(note.removeprefix(f"{CASH} ")) for note in notes if note.startswith(CASH))
    ):
        coin = next((each for each in purse if same_thing(each, found["coin"])), found["coin"])
        purse[coin] += whole_number(found["amount"])
    return dict(purse)


def is_for_the_bag(note: str) -> bool:
    return note.startswith(f"{EQUIPMENT} ") or bool(money_in([note]))


def equipment_in(notes: Iterable[str]) -> str:
    """As a list, with a line for each note."""
    return "\n".join(
        note.removeprefix(EQUIPMENT).strip() for note in notes if note.startswith(f"{EQUIPMENT} ")
    )
