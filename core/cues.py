"""Reading a scene's checks and loot, when they are looked over and when they are sent."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from core.bag import Things
from core.reading.quantities import read_lots
from core.sheet import Sheet
from core.sheet_text.item_stats import with_stats
from core.text import fold

_TOTAL = re.compile(r",? \btotal:? (\d\d?)\b", re.I)
_AGAINST = re.compile(r",? \bagainst:? ([^:#]+: ?[^#]+|\d+ ?\+ ?\d+ ?)(?=#|$)", re.I)


@dataclass(frozen=True, slots=True)
class Goods:
    things: Things
    stats: Sheet


def call_options(text: str) -> tuple[str, str | None, int]:
    """The check, and what `/gm call` takes as `against` and `total`."""
    total = _TOTAL.search(text)
    text = _TOTAL.sub("", text, count=1)
    against = _AGAINST.search(text)
    check = _AGAINST.sub(" ", text, count=1).strip().removesuffix(".")
    return check, against[1].strip() if against else None, int(total[1]) if total else 0


def read_goods(text: str, known: Collection[str] = ()) -> list[Goods]:
    return [goods_of(lot.name, lot.quantity, text, known) for lot in read_lots(text, known)]


def goods_of(name: str, quantity: int, text: str, known: Collection[str], sheet: Sheet = Sheet()) -> Goods:
    """A name in quotes, or one that is known already, keeps its brackets."""
    is_whole = not name.endswith(")") or f'"{fold(name)}"' in fold(text) or fold(name) in map(fold, known)
    name, stats = (name, Sheet()) if is_whole else with_stats(name, sheet)
    return Goods(Things(name, quantity), stats)
