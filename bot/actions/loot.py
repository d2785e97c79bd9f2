"""Loot on offer. It is a holder of items like any bag, so taking is one move, and can be undone."""

from collections.abc import Iterable, Mapping, Sequence

from bot.actions import bags, references, who
from bot.actions.moves import stacks
from bot.actions.turn import Turn, found
from core import limits, markers
from core.bag import STASH, Item, Things
from core.cues import Goods
from core.gate import Public
from core.phrases import tr
from core.reading.quantities import same_thing
from core.records import events, sendings
from core.records.bags import Handling, LootReport
from core.records.log import Entry
from core.records.lots import Offer
from core.records.moves import ItemMove
from core.records.sendings import PublicGoods
from core.refusal import Refusal

_TAKINGS_SHOWN = 10
_OFFERS_REMEMBERED = 2 * limits.CUES
_COINS_AT_A_TIME = 6


def report(turn: Turn, loot_id: int) -> LootReport:
    first = found(turn.store.log.first_offer(loot_id))
    takings = [
        each for each in turn.store.log.of_loot(loot_id, _TAKINGS_SHOWN) if each.event.kind != "loot_offered"
    ]
    left = tuple(turn.store.items.held_by(loot_id))
    return LootReport(
        turn.party, loot_id, left, tuple(reversed(takings)), references.around(turn, takings), first
    )


def offers(turn: Turn, loot_id: int | None, keys: Mapping[int, int]) -> list[Offer]:
    """What has been offered on one card. `keys` gives each lot's key by its released one."""
    entries = turn.store.log.of_loot(loot_id, _OFFERS_REMEMBERED, "loot_offered") if loot_id else []
    return [
        Offer(
            entry.event.stands_for or [move.things for move in entry.changes if isinstance(move, ItemMove)],
            [keys.get(each, each) for each in entry.event.lots],
        )
        for entry in entries
        if isinstance(entry.event, events.Looted)
    ]


def offer_list(turn: Turn, text: Public) -> LootReport:
    turn.require_gm()
    return offer(turn, turn.read(sendings.listed_goods, text, "items"))


def offer(
    turn: Turn,
    goods: Iterable[PublicGoods],
    loot_id: int | None = None,
    scene_id: int | None = None,
    lots: tuple[int, ...] = (),
    stands_for: tuple[Things, ...] = (),
) -> LootReport:
    turn.require_a_table()
    loot_id = loot_id or turn.store.items.new_id()
    waiting = sorted(turn.store.notes.waiting_histories(), key=lambda each: each.scene_id != scene_id)
    moves, listed = [], [Goods(each.things, each.stats) for each in goods]
    offered = [each.at_a_table_of(turn.party.game) for each in listed]
    if lots and offered != listed:
        stands_for = stands_for or tuple(each.things for each in listed)
    for lot in offered:
        things = lot.things
        own = [each for each in waiting if same_thing(each.title, things.name)][: things.quantity]
        waiting = [each for each in waiting if each not in own] if own else waiting
        histories = tuple((each.id, things.quantity - 1 - place) for place, each in enumerate(own))
        move = ItemMove(things, None, loot_id, 1, histories=histories, stats=lot.stats)
        moves.append(turn.make(stacks.kept_apart(turn.store, move)))
    limits.at_most(
        turn.store.items.count_held(loot_id), limits.LISTED_ITEMS, "The limit is {most:,} items a list."
    )
    if moves or stands_for:
        arrived = tuple(move.arriving for move in moves)
        event = events.Looted("loot_offered", arrived, loot_id, lots=lots, stands_for=stands_for)
        turn.store.log.save(turn.entry(event, None, *moves, audience=None if moves else "gm"))
    return report(turn, loot_id)


def take(turn: Turn, loot_id: int, item_id: int, count: int) -> tuple[LootReport, Handling]:
    """Take some loot. A count of 0 is all that is left."""
    state = _open(turn, loot_id)
    if not (item := next((each for each in state.left if each.id == item_id), None)):
        first = state.takings[-1].name if state.takings else ""
        raise Refusal(
            tr("That is gone. The last to take anything was {name}.", name=markers.name(first))
            if first
            else tr("That is gone.")
        )
    character = who.existing(
        turn, tr("You have no character to take that. The players take it, or it can go to the stash.")
    )
    move = stacks.leaving(turn.store, item, count or item.quantity, character.id)
    entry = turn.log(events.Looted("loot_taken", (move.arriving,), loot_id), character, move)
    return report(turn, loot_id), Handling(entry, (character,))


def stash(turn: Turn, loot_id: int) -> LootReport:
    if not (left := _open(turn, loot_id).left):
        raise Refusal(tr("Nothing is left of that loot."))
    moves = [stacks.leaving(turn.store, item, item.quantity, STASH) for item in left]
    bags.log_item(
        turn, events.Looted("loot_taken", tuple(move.arriving for move in moves), loot_id), None, *moves
    )
    return report(turn, loot_id)


def split(turn: Turn, loot_id: int) -> LootReport:
    share_out(turn, _open(turn, loot_id).left, None, loot_id)
    return report(turn, loot_id)


def share_out(turn: Turn, items: Sequence[Item], holder: bags.Holder, loot_id: int | None = None) -> Entry:
    """Split money evenly.

    Each player's character who is not away gets the same, and what will not divide stays where it is.
    """
    playing = who.present(turn)
    # An onlooker gets a character by pressing anything, but no sheet.
    sharers = [each for each in playing if each.has_sheet] or playing
    limits.at_most(
        len(sharers), limits.CALLED_CHARACTERS, "The limit is {most:,} characters to split money between."
    )
    coins = [item for item in items if item.is_money and 0 < len(sharers) <= item.quantity][:_COINS_AT_A_TIME]
    if not coins:
        raise Refusal(tr("There is not enough money there to give each character a share."))
    shares = tuple(Things(item.name, item.quantity // len(sharers)) for item in coins)
    moves = [
        turn.make(stacks.leaving(turn.store, found(turn.store.items.get(item.id)), share.quantity, each.id))
        for item, share in zip(coins, shares, strict=True)
        for each in sharers
        if each.id != item.holder_id
    ]
    turn.touch("loot", loot_id)
    rests = ((item.name, item.quantity % len(sharers)) for item in items if item.is_money)
    left_over = tuple(Things(name, rest) for name, rest in rests if rest)[:_COINS_AT_A_TIME]
    event = events.Looted("money_split", shares, loot_id, len(sharers), left_over)
    return turn.note(turn.entry(event, holder, *moves))


def _open(turn: Turn, loot_id: int) -> LootReport:
    state = report(turn, loot_id)
    turn.require_place(state.offer.place)
    return state
