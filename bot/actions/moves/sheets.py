"""Moves on a character's sheet, tracks and conditions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.actions import counting
from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import (
    Behaviour,
    Inverse,
    either,
    never_made,
    no_cards,
    no_counts,
    stored,
    the_board,
)
from core import limits, markers, tracks
from core.phrases import tr
from core.records.log import Entry
from core.records.moves import ConditionMove, SheetMove, Wound
from core.sheet_changes import carried_over
from core.sheet_text.edit import entries_of
from core.sheet_text.writing import kind_of
from core.text import fold
from core.tracks import Counted, Strain


def _write(ledger: Ledger, move: SheetMove) -> None:
    present = stored(ledger.store.characters.get(move.character_id)).sheet
    notes = present.notes if move.before.notes == move.after.notes else move.after.notes
    sheet = tracks.counted_as(replace(move.after, notes=notes), present)
    ledger.store.characters.set_fields(move.character_id, sheet=sheet)


def reverse_writing(ledger: Ledger, move: SheetMove, entry: Entry) -> Inverse:
    if not (character := ledger.store.characters.get(move.character_id)):
        return Inverse(stays=tr("That character is gone."))
    sheet, kept = carried_over(*map(tracks.uncounted, (character.sheet, move.after, move.before)))
    made = counting.sheet_moves(replace(character, sheet=tracks.uncounted(character.sheet)), sheet)
    made += counting.old_counts(character.id, character.sheet, move.after, move.before)
    changed = ", ".join(each.name or kind_of(each) for each in entries_of(kept))
    return Inverse(
        made, tr("Changed again since, and left as it is: {changed}.", changed=changed) if changed else ""
    )


def _every_track(move: SheetMove) -> Iterable[Counted]:
    """An edit may bring back a track that has been spent from."""
    return (Counted(move.character_id, track) for track in tracks.TRACKS)


def _afflict(ledger: Ledger, move: ConditionMove) -> None:
    held = stored(ledger.store.characters.get(move.character_id)).conditions
    others = tuple(each for each in held if each != move.condition)
    limits.at_most(
        len(others) + move.gained, limits.CONDITIONS, "The limit is {most:,} conditions a character."
    )
    ledger.store.characters.set_fields(move.character_id, conditions=others + (move.condition,) * move.gained)


def _reverse_condition(ledger: Ledger, move: ConditionMove, entry: Entry) -> Inverse:
    character, name = ledger.store.characters.get(move.character_id), move.condition.name
    held, opposite = character.conditions if character else (), replace(move, gained=not move.gained)
    if not character:
        return Inverse(stays=tr("That character is gone."))
    if move.condition.ends_with_the_fight and not _is_in_the_same_fight(ledger, character.id, entry):
        return Inverse(stays=tr("{name} has ended with its fight.", name=markers.term(name)))
    if move.gained and move.condition.timer and move.condition not in held:
        return Inverse()
    if move.gained:
        return either(move.condition in held, opposite, tr("{name} has been cleared since.", name=name))
    return either(
        all(fold(each.name) != fold(name) for each in held),
        opposite,
        tr("{name} has been given again since.", name=name),
    )


def _is_in_the_same_fight(ledger: Ledger, character_id: int, entry: Entry) -> bool:
    return any(each.has_had(character_id, since=entry.id) for each in ledger.store.fights.running())


def _the_board_and_cures(ledger: Ledger, move: ConditionMove) -> None:
    ledger.touch_board(move.character_id)
    ledger.touch_deeds()


def _reverse_strain(ledger: Ledger, move: Strain, entry: Entry) -> Inverse:
    """A strain has no opposite. Its track is replayed without it."""
    return Inverse()


def _its_track(move: Strain) -> Iterable[Counted]:
    return [Counted.of(move)]


def _reverse_wound(ledger: Ledger, move: Wound, entry: Entry) -> Inverse:
    """What has healed since does not heal twice."""
    if not (character := ledger.store.characters.get(move.character_id)):
        return Inverse()
    losses: dict[tracks.Track, int] = {"vitality": -move.lost, "shield": -move.shield_hits}
    return Inverse(
        [tracks.strain(character.id, character.sheet, *each) for each in losses.items() if each[1]]
    )


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    SheetMove: Behaviour(_write, reverse_writing, the_board, _every_track),
    ConditionMove: Behaviour(_afflict, _reverse_condition, _the_board_and_cures, no_counts),
    Strain: Behaviour(counting.apply, _reverse_strain, the_board, _its_track),
    Wound: Behaviour(never_made, _reverse_wound, no_cards, no_counts),
}
