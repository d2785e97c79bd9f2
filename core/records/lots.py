"""What a scene's lots of loot have yet to offer, however its outline has changed since."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from core.bag import Things, stack_joined
from core.reading.cues import Goods, read_goods
from core.records.prep import Cue
from core.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Offer:
    things: Sequence[Things]
    # The key of its lot, and then those of the scene's others at the time.
    lots: Sequence[int]

    def may_be_of(self, key: int, keys: Collection[int]) -> bool:
        """Where its own lot has gone, any that has come since may be that one, edited."""
        return key not in self.lots and not (self.lots and self.lots[0] in keys)


def unoffered(wanted: Cue, lots: Sequence[Cue], offers: Sequence[Offer]) -> list[Goods]:
    had = [things for offer in offers for things in offer.things]
    keys = {lot.key for lot in lots}

    def name_of(things: Things) -> str:
        return (stack_joined(had, things.name) or things).name

    spare = [(offer, Counter[str]()) for offer in offers]
    for offer, left in spare:
        for things in offer.things:
            left[name_of(things)] += things.quantity

    def beyond_the_offers(lot: Cue) -> Iterable[Goods]:
        key = lot.key
        sources = [left for offer, left in spare if key in offer.lots[:1]]
        sources += (left for offer, left in spare if offer.may_be_of(key, keys))
        for goods in read_goods(lot.text):
            name, quantity = name_of(goods.things), goods.things.quantity
            for left in sources:
                repeated = min(left[name], quantity)
                left[name] -= repeated
                quantity -= repeated
            if quantity:
                yield Goods(Things(name, quantity), goods.stats)

    for earlier in lots[: lots.index(wanted)]:
        if any(offer.may_be_of(earlier.key, keys) for offer in offers):
            with suppress(Refusal):
                list(beyond_the_offers(earlier))
    return list(beyond_the_offers(wanted))
