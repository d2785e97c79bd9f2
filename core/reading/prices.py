"""A shop's list: `rope 5 silver, Sabre (5d) 30 silver`."""

import re
from dataclasses import replace

from core import limits
from core.reading.quantities import (
    BULLET,
    DIGITS,
    MEASURE,
    Lot,
    cells_of,
    is_money,
    named,
    read_lot,
    whole_number,
)
from core.refusal import Refusal
from core.text import one_line, printable, shortened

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
        is_a_heading = (line.startswith("|") or line.endswith(":")) and not re.search(r"\d", line)
        if is_a_heading or _RULE_OF_A_TABLE.fullmatch(line):
            continue
        unpriced = ""
        for cell in _in_a_row(line) if line.startswith("|") else cells_of(BULLET.sub("", line.strip())):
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
                f"“{shortened(unpriced, 80)}” has to end with its price, such as 5 silver.", _EXAMPLE
            )
    if not wares:
        raise Refusal("There is nothing for sale in that.", _EXAMPLE)
    return wares


def _in_a_row(line: str) -> list[str]:
    """A table's first column names the thing. Of the others, only its price is read."""
    name, *others = [one_line(cell) for cell in line.strip("| ").split("|")]
    return [
        name,
        *(cell for cell in others if (found := _PRICED.fullmatch(cell)) and is_money(found["coin"])),
    ]


def _ware(before: str, cell: str) -> tuple[Lot, Lot] | None:
    """A price may stand alone after its thing. An unknown coin needs a colon or the like before it."""
    found = _PRICED.fullmatch(cell) if len(cell) <= limits.REMARK_LENGTH else None
    if not found or not (is_money(found["coin"]) or found["mark"].strip(" (")):
        return None
    if bool(before) == bool(found["name"]) or re.fullmatch(MEASURE, found["coin"], re.I):
        return None
    if any(map(is_money, re.findall(r" \d+ ?([^\W\d]+)", found["name"]))):
        raise Refusal(f"“{cell}” has two prices. Give each thing one, with commas between things.", _EXAMPLE)
    amount = whole_number(found["amount"])
    limits.at_most(amount, limits.QUANTITY, "for a price")
    if not amount:
        raise Refusal(f"“{cell}” costs nothing. Offer it as loot instead.")
    return read_lot(before or found["name"].strip(" .:")), replace(named(found["coin"]), count=amount)
