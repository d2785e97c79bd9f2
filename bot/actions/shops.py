"""A shop: things with prices, which never run out."""

from contextlib import suppress

from bot.actions import bags, entries, who
from bot.actions.moves import stacks
from bot.actions.turn import Turn, found
from core.cues import Goods, Ware, read_wares
from core.gate import Public
from core.phrases import in_digits, tr
from core.records import events
from core.records.bags import Handling
from core.records.log import EntryReport
from core.refusal import Refusal


def open_shop(turn: Turn, text: Public) -> EntryReport:
    turn.require_gm()
    turn.require_a_table()
    listed, _ = turn.read(read_wares, text)
    goods = ((Goods(each.things, each.stats).at_a_table_of(turn.party.game), each.price) for each in listed)
    wares = tuple(Ware(each.things, price, each.stats) for each, price in goods)
    return entries.report(turn, turn.log(events.Stocked("shop", wares)))


def left_out(turn: Turn, text: str) -> list[str]:
    """Why anything in a shop's list is not for sale."""
    with suppress(Refusal):
        return turn.read(read_wares, text)[1]
    return []


def buy(turn: Turn, shop_id: int, place: int) -> tuple[EntryReport, Handling]:
    """Buy from a shop.

    The money goes and the thing arrives in one entry, so neither happens without the other.
    """
    shop = found(turn.store.log.get(shop_id))
    turn.require_place(shop.place)
    wares = shop.event.wares if isinstance(shop.event, events.Stocked) else ()
    ware = found(next(iter(wares[place:]), None))
    if shop.voided:
        raise Refusal(tr("That shop has closed."))
    buyer, price = who.existing(turn, tr("You have no character to buy that.")), ware.price
    bag = bags.bag_of(turn, buyer)
    coins = bag.stack_of(price.name)
    held = coins.quantity if coins else 0
    if not coins or held < price.quantity:
        purse = ", ".join(f"{in_digits(each.quantity)} {each.name}" for each in bag.purse[:5])
        told = [
            tr(
                "{buyer} lacks {number:,} {coin}, so nothing was bought.",
                buyer=buyer.name,
                number=price.quantity - held,
                coin=price.name,
            ),
            tr("The purse holds {coins}.", coins=purse) if purse else tr("The purse is empty."),
            tr("If one of those is that coin, rename it with Edit… in the bag.")
            if purse and not coins
            else "",
        ]
        raise Refusal(" ".join(filter(None, told)))
    paid = turn.make(stacks.leaving(turn.store, coins, price.quantity, None))
    got = turn.make(bags.arriving(turn, buyer.id, Goods(ware.things, ware.stats), None, None))
    entry = turn.note(turn.entry(events.Bought("bought", shop.id, ware.things, price), buyer, paid, got))
    return entries.report(turn, shop), Handling(entry, (buyer,))
