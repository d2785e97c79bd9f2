"""Any subject as it is stored, for its card."""

from collections.abc import Iterable
from typing import assert_never

from bot.actions import calls, clocks, contests, entries, loot, plans
from bot.actions.fights import blows, board
from bot.actions.turn import Turn, found
from core.phrases import tr
from core.records.contests import ContestReport
from core.records.log import Entry, EntryReport
from core.records.reports import Report, place_of
from core.records.subjects import Message, Subject
from core.refusal import Refusal


def report(turn: Turn, subject: Subject) -> Report:
    match subject.kind:
        case "entry":
            return entries.report(turn, found(turn.store.log.get(subject.id)))
        case "call":
            return calls.report(turn, found(turn.store.calls.get(subject.id)))
        case "contest":
            return contests.report(turn, subject.id)
        case "plan":
            return plans.report(turn, found(turn.store.plans.get(subject.id)))
        case "fight":
            return board.report(turn, found(turn.store.fights.get(subject.id)))
        case "blow":
            return blows.as_shown(turn, found(turn.store.blows.get(subject.id)))
        case "loot":
            return loot.report(turn, subject.id)
        case "clock":
            return clocks.report(turn, subject.id)
        case _:
            assert_never(subject.kind)


def holding(turn: Turn, entry: Entry) -> EntryReport | ContestReport:
    """The card that a roll is on."""
    contest_id = entry.roll and entry.roll.contest_id
    return contests.report(turn, contest_id) if contest_id else entries.report(turn, entry)


def behind_control(turn: Turn, subject: Subject) -> Report | None:
    """What the message under a press should show, unless the presser may not see it or it cannot be stale."""
    if subject.kind != "entry":
        shown = report(turn, subject)
        return shown if place_of(shown) in ("", None, turn.place) else None
    entry = found(turn.store.log.get(subject.id))
    seen = {
        "gm": turn.is_gm,
        "roller": entry.user_id == turn.user.id,
        "thread": entry.channel_id == turn.caller.channel_id,
    }
    can_change = entry.roll or entry.voided or entry.event.kind in ("shop", "void", "consumed", "acted")
    return holding(turn, entry) if seen.get(entry.audience, True) and can_change else None


def to_announce(turn: Turn, subject: Subject) -> Report:
    """A subject that a GM has yet to show the table. Those whom it waits for are called."""
    turn.require_gm()
    shown = report(turn, subject)
    found(shown if place_of(shown) == turn.place else None)
    if isinstance(shown, EntryReport) and shown.entry.voided:
        raise Refusal(tr("That has been undone since, so there is nothing to show."))
    turn.touch(subject.kind, subject.id)
    return shown


def messages(turn: Turn, subjects: Iterable[Subject]) -> list[Message]:
    return [message for subject in subjects for message in turn.store.messages.showing(subject)]


def abandon(turn: Turn, old: list[Message]) -> None:
    for message in old:
        turn.store.messages.drop(message)
