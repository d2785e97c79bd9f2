"""A shop's list: `rope 5 silver, Sabre (5d) 30 silver`."""

import re
from dataclasses import replace

from core import limits
from core.reading.quantities import BULLET, DIGITS, Lot, cells_of, is_money, named, read_lot, whole_number
from core.refusal import Refusal
from core.text import printable, shortened

_EXAMPLE = "rope 5 silver, Sabre (5d) 30 silver"
_PRICED = re.compile(
    rf"(?P<name>.*?)(?P<mark> ?[:=@] ?| [-–—] | for | at | ?\(|^| )(?P<amount>{DIGITS}) ?"
    r"(?P<coin>[^\W\d]+(?: (?!each\b)[^\W\d]+)?)(?: each)?\)?\.?"
)
_RULE_OF_A_TABLE = re.compile(r"[-:| ]+")


def read_prices(text: str) -> list[tuple[Lot, Lot]]:
    """Each thing for sale, and its price."""
    wares: list[tuple[Lot, Lot]] = []
    for line in printable(text).splitlines():
        if _RULE_OF_A_TABLE.fullmatch(line) or (line.startswith("|") and not re.search(r"\d", line)):
            continue
        unpriced = ""
        for cell in cells_of(BULLET.sub("", line.strip()).replace("|", ",")):
            if (ware := _ware(unpriced, cell)) is None:
                if unpriced:
                    break
                unpriced = cell
                continue
            unpriced = ""
            wares.append(ware)
            limits.at_most(len(wares), limits.LISTED_ITEMS, "items a list")
        if unpriced:
            raise Refusal(
                f"“{shortened(unpriced, 80)}” needs a price: one whole number, and a coin.", _EXAMPLE
            )
    if not wares:
        raise Refusal("There is nothing for sale in that.", _EXAMPLE)
    return wares


def _ware(before: str, cell: str) -> tuple[Lot, Lot] | None:
    """A price may stand alone after its thing. An unknown coin needs a colon or the like before it."""
    found = _PRICED.fullmatch(cell) if len(cell) <= limits.REMARK_LENGTH else None
    if not found or not (is_money(found["coin"]) or found["mark"].strip(" (")):
        return None
    if bool(before) == bool(found["name"]):
        return None
    if (earlier := _PRICED.fullmatch(found["name"])) and is_money(earlier["coin"]):
        raise Refusal(f"“{cell}” has two prices. Give it one, in one coin.", _EXAMPLE)
    amount = whole_number(found["amount"])
    limits.at_most(amount, limits.QUANTITY, "for a price")
    if not amount:
        raise Refusal(f"“{cell}” costs nothing. Offer it as loot instead.")
    return read_lot(before or found["name"].strip(" .:")), replace(named(found["coin"]), count=amount)
