"""Changing many notes in one action, without making other tables wait for it.

An action gives `planned` a function that works the change out. The first time, that ends its transaction
with nothing changed. The function runs on a snapshot, its notes are stored as a bundle, and the action runs
again. The notes themselves change just after it, so the rest of the action still sees the old ones.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from bot.actions import counting
from bot.actions.ledger import Ledger
from bot.actions.readings import Question, Unread
from bot.store import bundles
from bot.store.records import Row
from core import limits
from core.records.moves import Rewrite, Unwriting
from core.records.prep import Clock

P = ParamSpec("P")
T = TypeVar("T")
L = TypeVar("L", bound=Ledger)


@dataclass(frozen=True, slots=True)
class Plan(Generic[T]):
    change: Rewrite
    # What the log keeps of the change. Making this move makes the change.
    move: Rewrite | Unwriting
    # Whatever else the action needs to know.
    outcome: T


class Unplanned(Exception):
    """Its arguments are a function that makes a plan, and that function's own arguments."""


class Prepared(NamedTuple):
    party_id: int
    question: Question
    plan: Plan[Any]
    rows: list[Row]


def planned(
    ledger: L, planner: Callable[Concatenate[L, P], Plan[T]], *args: P.args, **_: P.kwargs
) -> Plan[T]:
    """The plan for the prep as it stands now. An action can make only one."""
    with suppress(Unread):
        if ledger.readings:
            plan: Plan[T] = ledger.readings.get(_question(ledger, planner, args))
            ledger.touch_clocks((*plan.change.replaced, *plan.change.written))
            ledger.store.notes.hand_out_up_to(max((note.id for note in plan.change.written), default=0))
            return plan
    raise Unplanned(planner, args)


def prepare(ledger: Ledger, planner: Callable[..., Plan[Any]], args: tuple[object, ...]) -> Prepared:
    """Make a plan on a snapshot, with the rows of its bundle."""
    plan = planner(ledger, *args)
    ids = {each.id for each in ledger.store.notes.headings()} - {each.id for each in plan.change.replaced}
    ids |= {each.id for each in plan.change.written}
    limits.at_most(len(ids), limits.NOTES, "The limit is {most:,} notes a party.")
    # A step of a clock may have been undone while the clock was gone.
    written = (
        counting.replayed(ledger, each) if isinstance(each, Clock) else each for each in plan.change.written
    )
    move, rows = bundles.bundle(plan.move, replace(plan.change, written=tuple(written)))
    return Prepared(ledger.seat.party_id, _question(ledger, planner, args), replace(plan, move=move), rows)


def _question(ledger: Ledger, planner: Callable[..., Plan[Any]], args: tuple[object, ...]) -> Question:
    """A plan holds while the notes are the same, and nothing that a note can name has come or gone."""
    store = ledger.store
    named = store.notes.handed_out(), store.characters.count(), store.items.count()
    return planner, args, {"party": (ledger.seat.party_id, store.notes.fingerprint(), named)}
