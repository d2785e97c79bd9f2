"""Clocks. One is the GM's secret until it is shown, and so is every entry about it."""

from dataclasses import replace

from bot.actions.turn import Turn, found
from core.gate import Public
from core.phrases import tr
from core.records import events
from core.records.log import Entry
from core.records.moves import NoteMove, Tick
from core.records.prep import Clock
from core.records.stage import Bar, ClockReport
from core.refusal import Refusal


def report(turn: Turn, clock_id: int) -> ClockReport:
    clock = turn.store.notes.get(clock_id)
    return ClockReport(
        turn.party, clock_id, Bar.of(clock) if isinstance(clock, Clock) and clock.shown else None
    )


def listed(turn: Turn) -> list[Clock]:
    """The clocks, with the present scene's first and then those that are under way."""
    turn.require_gm()
    scene_id = turn.scene_id
    return sorted(
        turn.store.notes.clocks(),
        key=lambda each: (each.scene_id not in (scene_id, None), not each.is_under_way),
    )


def make(turn: Turn, title: str, steps: int) -> Entry:
    """Start a clock. It belongs to no scene, so every scene offers it until it is full."""
    turn.require_gm()
    clock = Clock(id=turn.store.notes.new_id(), kind="clock", title=title, steps=steps)
    event = events.Clocked("clock_made", clock.title_for_players, 0, steps)
    return turn.log(event, None, NoteMove(clock, True), secret=True)


def one(turn: Turn, clock_id: int) -> Clock:
    turn.require_gm()
    clock = turn.store.notes.get(clock_id)
    return found(clock if isinstance(clock, Clock) else None)


def tick_of(turn: Turn, clock: Clock, by: int) -> Tick:
    if clock.shown:
        turn.require_a_table()
    if not 0 <= clock.filled + by <= clock.steps:
        raise Refusal(
            tr("“{title}” is full already.", title=clock.title)
            if by > 0
            else tr("“{title}” is empty already.", title=clock.title)
        )
    return Tick(clock.id, by)


def move(turn: Turn, clock_id: int, by: int) -> ClockReport:
    clock = one(turn, clock_id)
    tick = tick_of(turn, clock, by)
    event = events.Clocked("clock_moved", clock.title_for_players, clock.filled + by, clock.steps)
    turn.record(turn.entry(event, None, tick, audience="table" if clock.shown else "gm"))
    return report(turn, clock_id)


def show(turn: Turn, clock_id: int, title: Public | None = None) -> ClockReport:
    """Show a clock to the table. `title` is the clock's as its GM has trimmed it."""
    clock = one(turn, clock_id)
    turn.require_whole_table()
    if not clock.shown:
        if title:
            turn.store.notes.save(clock := replace(clock, shown_as=title))
        event = events.Clocked("clock_shown", clock.title_for_players, clock.filled, clock.steps)
        turn.log(event, None, Tick(clock.id, 0, shown=True))
    return report(turn, clock_id)
