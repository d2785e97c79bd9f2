"""Reading a scene's checks, loot and shops, when they are looked over and when they are sent."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from core import limits
from core.bag import Stats, Things
from core.games import Game
from core.phrases import tr
from core.reading.lists import read_list
from core.reading.names import Question
from core.reading.prices import read_prices
from core.reading.quantities import is_quoted
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text.item_stats import with_stats, write_stats
from core.text import fold, shortened

DOUBTS_SHOWN = 3
_TOTAL = re.compile(r",? \btotal:? (\d\d?)\b", re.I)
_AGAINST = re.compile(r",? \bagainst:? ([^:#]+: ?[^#]+|\d+ ?\+ ?\d+ ?)(?=#|$)", re.I)


@dataclass(frozen=True, slots=True)
class Goods:
    things: Things
    stats: Sheet

    def at_a_table_of(self, game: Game) -> "Goods":
        """The goods as a system reads them. Where there is no Vitality, `Bandage (heal 3)` is only a name."""
        if game.has_tracks or not any(each.effect and each.effect.needs_tracks for each in self.stats.rolls):
            return self
        name = shortened(f"{self.things.name} ({write_stats(self.stats)})", limits.TITLE_LENGTH)
        return Goods(Things(name, self.things.quantity), Sheet())


@dataclass(frozen=True, slots=True)
class Ware:
    """Something that a shop sells, as often as it is paid for."""

    things: Things
    price: Things
    stats: Stats = Sheet()


def read_wares(text: str) -> tuple[tuple[Ware, ...], list[str]]:
    """What a shop sells, and why anything else in its list was left out."""
    prices, unread = read_prices(text)
    priced = ((goods_of(lot.name, lot.quantity, text, ()), price) for lot, price in prices)
    return tuple(
        Ware(each.things, Things(price.name, price.quantity), each.stats) for each, price in priced
    ), unread


def call_options(text: str) -> tuple[str, str | None, int]:
    """The check, and what `/gm call` takes as `against` and `total`."""
    total = _TOTAL.search(text)
    text = _TOTAL.sub("", text, count=1)
    against = _AGAINST.search(text)
    check = _AGAINST.sub(" ", text, count=1).strip().removesuffix(".")
    return check, against[1].strip() if against else None, int(total[1]) if total else 0


def read_goods(text: str) -> tuple[list[Goods], list[str]]:
    """What a list holds, and the doubts about how it was read."""
    listing = read_list(text)
    goods = [goods_of(lot.name, lot.quantity, text, ()) for lot in listing.lots]
    return goods, listing.doubts


def as_a_list(goods: Iterable[Goods]) -> str:
    """A list that reads back as these things, with no doubts."""
    return "\n".join(map(_as_a_line, goods))


def _as_a_line(goods: Goods) -> str:
    name, count = goods.things.name, goods.things.quantity
    line = f"{count} {name}" + (f" ({write_stats(goods.stats)})" if goods.stats != Sheet() else "")
    with suppress(Refusal):
        if read_goods(line) == ([goods], []):
            return line
    bare = re.sub('["“”„«»]', "'", name)
    return f'{count} "{bare}"'


def sure_goods(text: str, option: str) -> list[Goods]:
    """What a list holds. If that is in doubt, asks about the `option` that the list was given in."""
    goods, doubts = read_goods(text)
    if doubts:
        raise doubtful(goods, doubts, option)
    return goods


def doubtful(goods: Iterable[Goods], doubts: Sequence[str], option: str) -> Question:
    listed = as_a_list(goods)
    cause = "\n".join([*doubts[:DOUBTS_SHOWN], tr("Is this the list that you meant?"), listed])
    return Question(cause, option, (tr("Yes, these"), listed))


def goods_of(name: str, quantity: int, text: str, known: Collection[str], sheet: Sheet = Sheet()) -> Goods:
    """A thing and what it does. A name in quotes, or one that is known already, keeps its brackets."""
    is_whole = not name.endswith(")") or is_quoted(name, text) or fold(name) in map(fold, known)
    name, stats = (name, Sheet()) if is_whole else with_stats(name, sheet)
    return Goods(Things(name, quantity), stats)
