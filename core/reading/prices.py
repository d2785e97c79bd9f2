"""A shop's list: `rope 5 silver, Sabre (5d) 30 silver`."""

import re
from collections import deque
from dataclasses import replace

from core import limits
from core.phrases import tr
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


def read_prices(text: str) -> tuple[list[tuple[Lot, Lot]], list[str]]:
    """Each thing for sale with its price, and why any other was left out. With none, that is refused."""
    wares: list[tuple[Lot, Lot]] = []
    unread: list[str] = []
    for line in printable(text).splitlines():
        is_a_heading = (line.startswith("|") or line.endswith(":")) and not re.search(r"\d", line)
        if is_a_heading or _RULE_OF_A_TABLE.fullmatch(line):
            continue
        cells = deque(_in_a_row(line) if line.startswith("|") else cells_of(BULLET.sub("", line.strip())))
        while cells:
            try:
                wares.append(_next_ware(cells))
            except Refusal as refusal:
                unread.append(refusal.cause)
            limits.at_most(
                len(wares) + len(unread), limits.LISTED_ITEMS, "The limit is {most:,} items a list."
            )
    if not wares:
        raise Refusal(unread[0] if unread else tr("There is nothing for sale in that."), _EXAMPLE)
    return wares, unread


def _next_ware(cells: deque[str]) -> tuple[Lot, Lot]:
    """Takes one cell, or two if the price stands alone after its thing."""
    cell = cells.popleft()
    if ware := _ware("", cell):
        return ware
    if (
        cells
        and (price := _PRICED.fullmatch(cells[0][: limits.REMARK_LENGTH]))
        and not price["name"]
        and (ware := _ware(cell, cells.popleft()))
    ):
        return ware
    raise Refusal(tr("“{cell}” has to end with its price, such as 5 silver.", cell=shortened(cell, 80)))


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
        raise Refusal(
            tr("“{cell}” has two prices. Give each thing one, with commas between things.", cell=cell)
        )
    amount = whole_number(found["amount"])
    limits.at_most(amount, limits.QUANTITY, "The limit is {most:,} for a price.")
    if not amount:
        raise Refusal(tr("“{cell}” costs nothing. Offer it as loot instead.", cell=cell))
    return read_lot(before or found["name"].strip(" .:")), replace(named(found["coin"]), count=amount)
