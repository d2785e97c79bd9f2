"""What every kind of move has to say about itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from bot.actions.ledger import Ledger
from core.records.log import Entry
from core.records.moves import Move
from core.tracks import Counted, Strain

M = TypeVar("M", bound=Move)
T = TypeVar("T")


class Inverse(NamedTuple):
    """The moves that take another back."""

    moves: Sequence[Move] = ()
    # A sentence about what could not be taken back, in plain text.
    stays: str = ""


@dataclass(frozen=True, slots=True)
class Behaviour(Generic[M]):
    make: Callable[[Ledger, M], None]
    # It is given the entry that holds the move, and changes nothing itself.
    reverse: Callable[[Ledger, M, Entry], Inverse]
    # Notes the cards that the move has made stale.
    redraw: Callable[[Ledger, M], None]
    # The counts that have to be replayed when the move is voided or brought back.
    replay: Callable[[M], Iterable[Counted]]


def never_made(ledger: Ledger, move: Move) -> None:
    raise ValueError("this kind of move is only ever read from the log")


def no_cards(ledger: Ledger, move: Move) -> None:
    """For a move that shows only on the cards of its own entry."""


def the_board(ledger: Ledger, move: Move) -> None:
    ledger.touch_board(move.holder_id if isinstance(move, Strain) else getattr(move, "character_id", None))


def no_counts(move: Move) -> Iterable[Counted]:
    return ()


def either(is_possible: object, opposite: Move, stays: str) -> Inverse:
    return Inverse([opposite]) if is_possible else Inverse(stays=stays)


def stored(record: T | None) -> T:
    """The record that a move names. A move is only ever made for one that is there."""
    if record is None:
        raise ValueError("a move names something that is not stored")
    return record
