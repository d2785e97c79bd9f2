"""Moves of bonus dice, points and experience."""

from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, no_cards, no_counts, stored
from core import limits
from core.bank import Change, withdraw
from core.phrases import tr
from core.records.log import Entry
from core.records.moves import Training
from core.refusal import Refusal


def _move_bank(ledger: Ledger, move: Change) -> None:
    ledger.store.characters.move_bank(move.character_id, move.amount)


def _reverse_bank(ledger: Ledger, move: Change, entry: Entry) -> Inverse:
    if not ledger.store.characters.get(move.character_id):
        return Inverse()
    taken = withdraw(move.amount.gains, ledger.banks_of(move.character_id))
    refund = [Change(move.character_id, move.amount.losses)] if move.amount.losses else []
    if not (used := sum((change.amount for change in taken), move.amount.gains)):
        return Inverse([*taken, *refund])
    if entry.roll:
        return Inverse(
            [*taken, *refund], tr("{used} that it earned had been used already, and stays used.", used=used)
        )
    return Inverse(
        [*taken, *refund], tr("{used} that it gave had been used already, and stays used.", used=used)
    )


def _train(ledger: Ledger, move: Training) -> None:
    experience = ledger.store.characters.experience()[move.character_id] + move.experience
    limits.at_most(experience, limits.EXPERIENCE, "The limit is {most:,} unspent experience a character.")
    if not ledger.put_off_if_many(move.character_id, move):
        ledger.store.characters.set_fields(move.character_id, experience=experience)


def _reverse_training(ledger: Ledger, move: Training, entry: Entry) -> Inverse:
    """A gift of experience cannot be taken back once any of it is spent."""
    if (unspent := ledger.store.characters.experience().get(move.character_id)) is None:
        return Inverse()
    if unspent < move.experience:
        character = stored(ledger.store.characters.listed(move.character_id))
        raise Refusal(
            tr("{name} has spent some of that experience. Undo their improvement first.", name=character.name)
        )
    return Inverse([replace(move, experience=-move.experience)])


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    Change: Behaviour(_move_bank, _reverse_bank, no_cards, no_counts),
    Training: Behaviour(_train, _reverse_training, no_cards, no_counts),
}
