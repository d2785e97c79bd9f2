"""Finding whom the table waits for, and who of them has to be called."""

from collections.abc import Iterable
from dataclasses import replace

from bot.actions import calls, contests, plans, subjects, who
from bot.actions.fights import board, mercy
from bot.actions.turn import Turn
from core import limits
from core.records.calls import CallReport
from core.records.reports import Report, group_of, place_of
from core.records.stage import ClockReport
from core.records.waits import Wait, waits_of

_AWAY_SECONDS = 5 * 60


def of_caller(turn: Turn) -> tuple[list[Wait], dict[str, Wait]]:
    """What waits for somebody here, and the first thing that does in each other place, by its channel."""
    store, fights = turn.store, turn.store.fights.running()
    reports: list[Report] = [
        *(contests.report(turn, each.id) for each in store.contests.latest_unfinished(limits.OPEN_MATTERS)),
        *(subjects.holding(turn, each) for each in store.log.undecided(limits.OPEN_MATTERS)),
        *(subjects.holding(turn, each) for each in store.log.awaiting_gm(limits.OPEN_MATTERS)),
        *(calls.report(turn, each) for each in store.calls.latest_open(limits.OPEN_MATTERS)),
        *(plans.report(turn, each) for each in store.plans.open()[-limits.OPEN_MATTERS :]),
        *(board.report(turn, each) for each in fights),
        *(blow for each in fights for blow in mercy.of_the_last_fight(turn, each.group_id)),
    ]
    here: dict[str, Wait] = {}
    elsewhere: dict[str, Wait] = {}
    for wait in (wait for report in reports for wait in waits_of(report) if turn.user.id in wait.user_ids):
        place, group = place_of(wait.report), group_of(wait.report)
        if _is_old_news(turn, wait) or (place is None and not turn.is_gm):
            continue
        if place is not None and group != turn.group and (group or not place):
            elsewhere.setdefault(
                group.channel_id if group else turn.parties.channel_ids(turn.seat.party_id)[0], wait
            )
        elif place in ("", None, turn.caller.channel_id):
            here[wait.key] = wait
    return list(here.values()), elsewhere


def _is_old_news(turn: Turn, wait: Wait) -> bool:
    """A complete check, once its GM has gone on to call another."""
    if not isinstance(report := wait.report, CallReport) or wait.matter != "check_done":
        return False
    later = turn.store.log.standing_since(
        "call", max((each.id for each in report.entries), default=0), limits.OPEN_MATTERS
    )
    return any(turn.party.group(each.group_id) == group_of(report) for each in later)


def to_call(turn: Turn) -> list[Wait]:
    """The waits that this turn's changes leave, each with only those who are to hear of it now."""
    if turn.party.rules.pings == "never":
        return []
    due = []
    for subject in sorted(turn.changed, key=lambda each: each.id)[-limits.OPEN_MATTERS :]:
        report = subjects.report(turn, subject)
        for wait in waits_of(report) if is_shown_here(turn, report) else ():
            if called := tuple(
                each
                for each in wait.user_ids
                if _may_be_pinged(turn, each) and turn.store.notices.add_once(each, wait.key)
            ):
                due.append(replace(wait, user_ids=called))
    return due


def is_shown_here(turn: Turn, report: Report) -> bool:
    is_everybodys = isinstance(report, ClockReport)
    return place_of(report) == turn.place and (is_everybodys or group_of(report) == turn.group)


def call_later(turn: Turn, undelivered: Iterable[Wait]) -> None:
    """Forget that some people were called, so that the subject's next change calls them."""
    for wait in undelivered:
        for user_id in wait.user_ids:
            turn.store.notices.take_back(user_id, wait.key)


def _may_be_pinged(turn: Turn, user_id: str) -> bool:
    played = None if turn.party.has_gm(user_id) else who.in_use(who.living(turn, user_id))
    if user_id == turn.user.id or (played and played.away):
        return False
    return (
        turn.party.rules.pings == "always" or turn.now - turn.store.log.last_act(user_id)[1] > _AWAY_SECONDS
    )
