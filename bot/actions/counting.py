"""Keeping Vitality, Wyrd, shields and clocks at what the log's standing entries add up to."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from types import MappingProxyType
from typing import cast

from bot.actions.ledger import Ledger
from bot.store.log import LoggedStrain
from bot.store.party_store import PartyStore
from core import combat, limits, tracks
from core.bag import Description, Item
from core.records.events import Affected, Rolled
from core.records.moves import ItemEdit, Move, SheetMove
from core.records.party import Character
from core.records.prep import Clock
from core.sheet import Sheet, Trait
from core.tracks import Counted, Recount, Strain, Track

# A void corrects the summaries of this many fights, from its own on.
_FIGHTS_CORRECTED = 10


def sheet_moves(
    character: Character,
    sheet: Sheet,
    written: Collection[Track] = (),
    losses: Mapping[Track, int] = MappingProxyType({}),
) -> list[Move]:
    """The moves that give a character a sheet. A track that differs without a loss was written."""
    before, after = tracks.uncounted(character.sheet), tracks.uncounted(sheet)
    # Notes can be long, so they are kept in the log only when they change.
    if before.notes == after.notes:
        before, after = replace(before, notes=()), replace(after, notes=())
    moves: list[Move] = [SheetMove(character.id, before, after)] if before != after else []
    for track in tracks.TRACKS:
        if track in losses:
            moves.append(
                tracks.strain(character.id, tracks.counted_as(sheet, character.sheet), track, losses[track])
            )
        elif track in (*written, *tracks.differing(character.sheet, sheet)):
            moves.append(tracks.writing(character.id, character.sheet, sheet, track))
    return moves


def item_moves(item: Item, now: Description) -> list[Move]:
    moves: list[Move] = [ItemEdit(item.holder_id, item.description.uncounted, now.uncounted)]
    if tracks.differing(item.stats, now.stats):
        moves.append(tracks.writing(item.identity, item.stats, now.stats, "shield", of_item=True))
    return moves


def old_counts(
    holder_id: int, present: Sheet, was: Sheet, back_to: Sheet, *, of_item: bool = False
) -> list[Move]:
    """The counts in a sheet edit from an older version.

    Before there were strains, an edit held its counts. What it took from them is given back.
    """
    return [
        tracks.strain(
            holder_id,
            present,
            track,
            tracks.spent(back_to, track) - tracks.spent(was, track),
            of_item=of_item,
        )
        for track in tracks.differing(was, back_to)
    ]


def apply(ledger: Ledger, strain: Strain) -> None:
    if not ledger.put_off_if_many(strain.holder_id, strain):
        _count(ledger.store, Counted.of(strain), strain.after, strain)


def replay(ledger: Ledger, counts: Iterable[Counted], since: int) -> None:
    """Work some counts out afresh, after entries from `since` on have been voided or brought back."""
    for count in dict.fromkeys(counts):
        if count.track == "clock":
            _replay_clock(ledger, count.holder_id)
        elif not ledger.put_off_if_many(count.holder_id, Recount(count, since)):
            _replay_track(ledger, count, since)


def _replay_clock(ledger: Ledger, clock_id: int) -> None:
    if isinstance(clock := ledger.store.notes.get(clock_id), Clock):
        ledger.touch_clocks([ledger.store.notes.save(replayed(ledger, clock))])


def replayed(ledger: Ledger, clock: Clock) -> Clock:
    return reduce(Clock.after, ledger.store.log.ticks(clock.id), replace(clock, moved=0))


def _replay_track(ledger: Ledger, count: Counted, since: int) -> None:
    """Also corrects what later cards said was left, and how fights that are over say that they ended."""
    history: list[LoggedStrain] = []
    for each in ledger.store.log.strains(*count):
        history.append(each)
        if each.stands and each.strain.starts_afresh and each.entry_id < since:
            break
    if not history:
        return
    history.reverse()
    spent = history[0].strain.spent_before
    for each in (each for each in history if each.stands):
        spent = each.strain.after(spent)
        if count.track == "shield" and each.strain.is_a_full_rest:
            # A rest fills a shield to the charge that it had then.
            spent = limits.NUMBER - full_charge(
                ledger.store, count, _sheet_of(ledger.store, count), each.entry_id
            )
        if each.entry_id >= since and count.track != "shield" and each.kind in ("roll", "affected"):
            _mark_overtaken(ledger, each.entry_id, spent != each.strain.after(each.strain.spent_before))
    _count(ledger.store, count, lambda _: spent)
    if count.track == "vitality":
        ledger.touch_board(count.holder_id)
        _correct_endings(ledger, count.holder_id, history, since)


def _mark_overtaken(ledger: Ledger, entry_id: int, overtaken: bool) -> None:
    entry = ledger.store.log.get(entry_id)
    if entry and isinstance(entry.event, Rolled | Affected) and entry.event.overtaken != overtaken:
        ledger.amend(replace(entry, event=replace(entry.event, overtaken=overtaken)))


def _correct_endings(ledger: Ledger, character_id: int, history: Sequence[LoggedStrain], since: int) -> None:
    store = ledger.store
    for fight in store.fights.from_entry(since, _FIGHTS_CORRECTED):
        fighter = fight.fighter(character_id)
        ending = store.log.ending_of(fight) if fighter else None
        if not (ending and fighter and fighter.health and ending.id > since):
            continue
        by_then = [each for each in history if each.entry_id < ending.id]
        start = history[0].strain.spent_before
        spent = tracks.replayed(start, (each.strain for each in by_then if each.stands))
        # A copy's sheet went with its fight, and any other may have grown since.
        mosts = (each.strain.most for each in reversed(by_then) if not each.strain.afresh)
        character = store.characters.get(character_id)
        most = next(mosts, tracks.most(character.sheet if character else Sheet(), "vitality"))
        health = combat.health(Sheet((Trait("Vitality", most, lost=spent),)))
        if health != fighter.health:
            ledger.touch("fight", store.fights.save(fight.with_fighter(replace(fighter, health=health))).id)


def full_charge(store: PartyStore, shield: Counted, sheet: Sheet, up_to: int = limits.LARGEST_COUNT) -> int:
    """A shield's hits when it is full, from the writings up to an entry that still stand."""
    charge, standing = tracks.charge(sheet), list[Strain]()
    for each in store.log.strains(*shield, only_writings=True):
        charge = each.strain.full_before
        if each.stands and each.entry_id <= up_to:
            standing.insert(0, each.strain)
            if each.strain.charge is not None:
                break
    return reduce(lambda so_far, strain: strain.charge_after(so_far), standing, charge)


def _sheet_of(store: PartyStore, count: Counted) -> Sheet:
    if count.of_item:
        return item.stats if (item := store.items.of_lineage(count.holder_id)) else Sheet()
    return character.sheet if (character := store.characters.get(count.holder_id)) else Sheet()


def _count(
    store: PartyStore, count: Counted, change: Callable[[int], int], unlogged: Strain | None = None
) -> None:
    track, sheet = cast(Track, count.track), _sheet_of(store, count)
    spent = change(tracks.spent(sheet, track))
    if track == "shield":
        full = full_charge(store, count, sheet)
        full = unlogged.charge_after(full) if unlogged else full
        sheet = tracks.with_charge(sheet, full)
        spent = limits.NUMBER - full if unlogged and unlogged.is_a_full_rest else spent
    sheet = tracks.with_spent(sheet, track, spent)
    if not count.of_item:
        store.characters.set_fields(count.holder_id, sheet=sheet)
    elif item := store.items.of_lineage(count.holder_id):
        store.items.set_fields(item.id, stats=sheet)
