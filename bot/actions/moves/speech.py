"""The move that corrects a speech."""

from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, either, no_cards, no_counts, stored
from core.phrases import tr
from core.records.events import Said
from core.records.log import Entry
from core.records.moves import Rewording


def _reword(ledger: Ledger, move: Rewording) -> None:
    entry = stored(ledger.store.log.get(move.entry_id))
    speech = stored(entry.event if isinstance(entry.event, Said) else None)
    ledger.amend(replace(entry, event=replace(speech, text=move.now)))


def _reverse(ledger: Ledger, move: Rewording, entry: Entry) -> Inverse:
    speech = stored(ledger.store.log.get(move.entry_id)).event
    is_as_left = isinstance(speech, Said) and speech.text == move.now
    return either(
        is_as_left,
        Rewording(move.entry_id, move.now, move.was),
        tr("Those words have been corrected again since."),
    )


BEHAVIOURS: dict[type, Behaviour[Any]] = {Rewording: Behaviour(_reword, _reverse, no_cards, no_counts)}
