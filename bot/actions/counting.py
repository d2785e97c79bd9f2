"""Keeping Vitality, Wyrd and shields at what the log's standing strains add up to."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType

from bot.store.party_store import PartyStore
from core import tracks
from core.bag import Description, Item
from core.records.moves import Ending, ItemEdit, ItemMove, Move, SheetMove
from core.records.party import Character
from core.sheet import Sheet
from core.tracks import Strain, Track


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


def apply(store: PartyStore, strain: Strain) -> None:
    _count(store, strain.holder_id, strain.track, strain.of_item, strain.after)


def recount(store: PartyStore, moves: Iterable[Move]) -> None:
    """Work out afresh each track that some moves bear on, once they have been voided or brought back."""
    counts: set[tuple[int, Track, bool]] = set()
    for move in moves:
        if isinstance(move, Strain):
            counts.add((move.holder_id, move.track, move.of_item))
        elif isinstance(move, SheetMove):
            # It may bring back a track that has been spent from.
            counts |= {(move.character_id, track, False) for track in tracks.TRACKS}
        elif isinstance(move, Ending):
            # A blow on one of its copies may have been voided while they were gone.
            counts |= {(copy.id, track, False) for copy in move.copies for track in tracks.TRACKS}
        elif isinstance(move, ItemMove) and move.lineage:
            counts.add((move.lineage, "shield", True))
    for count in counts:
        _recount(store, *count)


def _recount(store: PartyStore, holder_id: int, track: Track, of_item: bool) -> None:
    start, standing = None, []
    for strain, stands in store.log.strains(holder_id, track, of_item):
        start = strain.spent_before
        if stands:
            standing.append(strain)
            if strain.afresh:
                break
    if start is not None:
        spent = tracks.replayed(start, reversed(standing))
        _count(store, holder_id, track, of_item, lambda _: spent)


def _count(
    store: PartyStore, holder_id: int, track: Track, of_item: bool, change: Callable[[int], int]
) -> None:
    def counted(sheet: Sheet) -> Sheet:
        return tracks.with_spent(sheet, track, change(tracks.spent(sheet, track)))

    if of_item and (item := store.items.of_lineage(holder_id)):
        store.items.set_fields(item.id, stats=counted(item.stats))
    elif not of_item and (character := store.characters.get(holder_id)):
        store.characters.set_fields(character.id, sheet=counted(character.sheet))
