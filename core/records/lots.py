"""What a scene's lots of loot have yet to offer, however its outline has changed since."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from core import asides
from core.bag import Things, stack_joined
from core.cues import Goods, read_goods
from core.reading.quantities import beginnings
from core.records.prep import Cue
from core.records.sendings import may_hold_a_remark
from core.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Offer:
    things: Sequence[Things]
    # The key of its lot, and then those of the scene's others at the time.
    lots: Sequence[int]

    def may_be_of(self, key: int, keys: Collection[int]) -> bool:
        """Where its own lot has gone, any that has come since may be that one, edited."""
        return key not in self.lots and not (self.lots and self.lots[0] in keys)


@dataclass(frozen=True, slots=True)
class Offering:
    """What a press on a lot would offer, and why its GM should look at that first, if at all."""

    goods: Sequence[Goods]
    doubts: Sequence[str]
    gone: Sequence[str]

    @property
    def is_to_check(self) -> bool:
        return any(map(may_hold_a_remark, self.goods))

    @property
    def needs_a_look(self) -> bool:
        return bool(self.goods and (self.doubts or self.gone))


def offering(lot: Cue, lots: Sequence[Cue], offers: Sequence[Offer]) -> Offering:
    goods = unoffered([lot], lots, offers)[lot]
    offered = {things.name for offer in offers for things in offer.things}
    keys = {each.key for each in lots}
    related = [each for each in offers if lot.key in each.lots[:1] or each.may_be_of(lot.key, keys)]
    has_a_new_name = any(each.things.name not in offered for each in goods)
    return Offering(goods, _read(lot)[1], no_longer_listed(lots, related) if has_a_new_name else [])


def unoffered(
    wanted: Collection[Cue], lots: Sequence[Cue], offers: Sequence[Offer]
) -> dict[Cue, list[Goods]]:
    """What has yet to be offered.

    Where several lots may have made one offer, it counts for the earliest first.
    """
    name_of = _naming(things for offer in offers for things in offer.things)
    spare = [(offer, Counter[str]()) for offer in offers]
    for offer, left in spare:
        for things in offer.things:
            left[name_of(things.name)] += things.quantity
    keys = {lot.key: lot for lot in lots}
    found = {}
    for key, lot in keys.items():
        own = [left for offer, left in spare if key in offer.lots[:1]]
        edited = [left for offer, left in spare if offer.may_be_of(key, keys)]
        try:
            if edited or lot in wanted:
                found[lot] = list(_beyond(_read(lot)[0], own + edited, name_of))
        except Refusal:
            if lot in wanted:
                raise
    return {lot: found[lot] for lot in wanted}


def no_longer_listed(lots: Sequence[Cue], offers: Sequence[Offer]) -> list[str]:
    """What was offered and is in no lot now. Anything new may be one of these, reworded."""
    name_of = _naming(things for offer in offers for things in offer.things)
    gone = dict.fromkeys(name_of(things.name) for offer in offers for things in offer.things)
    for lot in lots if gone else ():
        with suppress(Refusal):
            for goods in _read(lot)[0]:
                gone.pop(name_of(goods.things.name), None)
    return list(gone)


def _naming(had: Iterable[Things]) -> Callable[[str], str]:
    """Gives the name under which a thing was offered, or else its own."""
    alike: dict[tuple[str, ...], list[Things]] = {}
    for things in had:
        alike.setdefault(beginnings(things.name), []).append(things)

    @cache
    def name_of(name: str) -> str:
        return stack.name if (stack := stack_joined(alike.get(beginnings(name), ()), name)) else name

    return name_of


def _beyond(
    listed: Iterable[Goods], spare: list[Counter[str]], name_of: Callable[[str], str]
) -> Iterator[Goods]:
    """Uses up what is spare as it goes."""
    for goods in listed:
        name, quantity = name_of(goods.things.name), goods.things.quantity
        for left in spare:
            repeated = min(left[name], quantity)
            left[name] -= repeated
            quantity -= repeated
        if quantity:
            yield Goods(Things(name, quantity), goods.stats)


def _read(lot: Cue) -> tuple[list[Goods], list[str]]:
    return read_goods(asides.without_asides(lot.text))
