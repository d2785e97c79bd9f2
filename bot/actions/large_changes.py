"""Changing many notes or sheets in one action, without making other tables wait for it.

An action gives `worked_out` a function. The first time, that ends its transaction with nothing changed.
The function runs on a snapshot, its change is stored as a bundle, and the action runs again and makes the
bundle due. That is settled just afterward, so the rest of the action still sees the old notes and sheets.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from bot.actions import counting
from bot.actions.ledger import Ledger
from bot.store import bundles
from bot.store.bundles import LargeChange
from bot.store.records import Row
from core import limits
from core.records.prep import Clock

T = TypeVar("T")
L = TypeVar("L", bound=Ledger)
Arguments = TypeVarTuple("Arguments")


class NotWorkedOut(Exception):
    """The arguments are a function that works a change out, and that function's own arguments."""


class Bundled(NamedTuple):
    """A change that has been worked out on a snapshot, with the rows of its bundle."""

    party_id: int
    basis: object
    change: LargeChange[Any]
    rows: list[Row]

    @property
    def id(self) -> int:
        return self.change.move.bundle_id

    def offer_to(self, ledger: Ledger) -> None:
        """Let an action that is about to run have the change, unless it would now come out differently."""
        if self.basis == _basis(ledger):
            ledger.large_change = self.change


def worked_out(
    ledger: L, work_out: Callable[[L, *Arguments], LargeChange[T]], *args: *Arguments
) -> LargeChange[T]:
    """The change that a function gives for the party as this action found it. An action can have only one."""
    ready, ledger.large_change = ledger.large_change, None
    if not ready:
        raise NotWorkedOut(work_out, args)
    change = ready.change
    ledger.touch_clocks((*change.replaced, *change.written))
    for move in change.sheets:
        ledger.touch_board(move.character_id)
    ledger.store.notes.hand_out_up_to(max((note.id for note in change.written), default=0))
    return ready


def bundled(ledger: Ledger, work_out: Callable[..., LargeChange[Any]], args: tuple[object, ...]) -> Bundled:
    ready = work_out(ledger, *args)
    change = ready.change
    staying = {each.id for each in ledger.store.notes.headings()} - {each.id for each in change.replaced}
    total = len(staying | {each.id for each in change.written})
    limits.at_most(total, limits.NOTES, "The limit is {most:,} notes a party.")
    # A step of a clock may have been undone while the clock was gone.
    written = (
        counting.replayed(ledger, each) if isinstance(each, Clock) else each for each in change.written
    )
    move, rows = bundles.bundle(ready.move, replace(change, written=tuple(written)))
    return Bundled(ledger.seat.party_id, _basis(ledger), replace(ready, move=move), rows)


def _basis(ledger: Ledger) -> object:
    """Differs once anything has changed that a large change may be worked out from."""
    return ledger.seat.party_id, ledger.party, ledger.parties.edition(ledger.seat.party_id)
