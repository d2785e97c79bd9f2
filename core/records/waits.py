"""Whom the table is waiting for, and for what."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, assert_never

from core.limits import DiscordId, Id
from core.records.bags import LootReport
from core.records.blows import BlowReport
from core.records.calls import CallReport
from core.records.contests import ContestReport
from core.records.fights import FightReport
from core.records.log import Entry, EntryReport
from core.records.plans import PlanReport
from core.records.reports import Report
from core.records.stage import ClockReport

Matter = Literal[
    "check", "check_done", "defence", "damage", "ones", "price", "plan", "turn", "blow", "fall", "leave"
]


@dataclass(frozen=True, slots=True)
class Wait:
    matter: Matter
    report: Report
    user_ids: tuple[str, ...]
    # Whose it is, by a name that the table knows.
    name: str = ""
    # The roll whose 1s wait, or what tells one round's wait from the next.
    detail: int = 0
    # Which of those in a check.
    character_id: int = 0

    @property
    def key(self) -> str:
        return f"{self.matter} {self.report.subject.id} {self.detail} {self.character_id}"


@dataclass(frozen=True, slots=True)
class Notice:
    """That somebody has been told of something, so that they are not told again."""

    id: Id
    user_id: DiscordId
    about: str


def waits_of(report: Report) -> Iterator[Wait]:
    match report:
        case EntryReport():
            yield from _ones(report, report.entry)
            yield from _leave(report, report.entry)
        case CallReport():
            yield from _check(report)
        case ContestReport():
            # A mob's attacks are answered together.
            yield from islice((wait for each in report.attacks for wait in _contest(each)), 1)
        case PlanReport():
            if report.plan.state == "open" and not report.hanging:
                yield Wait("plan", report, report.party.gm_ids, report.plan.user_name)
        case FightReport():
            if (current := report.current) and all(attacker != current.id for attacker, _ in report.awaited):
                yield Wait(
                    "turn",
                    report,
                    _players(report, current.character.owner_id),
                    current.name,
                    report.fight.round,
                )
        case BlowReport():
            if report.is_waiting:
                yield Wait("blow", report, report.ally_ids, report.blow.victim_name)
                yield Wait("fall", report, report.party.gm_ids, report.blow.victim_name)
        case LootReport() | ClockReport():
            pass
        case _:
            assert_never(report)


def _players(report: Report, user_id: str | None) -> tuple[str, ...]:
    return (user_id,) if user_id else report.party.gm_ids


def _ones(report: Report, entry: Entry) -> Iterator[Wait]:
    if entry.is_waiting and entry.logged.effect:
        yield Wait("price", report, report.party.gm_ids, entry.name, entry.id)
    elif entry.is_waiting:
        yield Wait("ones", report, _players(report, entry.user_id), entry.name, entry.id)


def _leave(report: EntryReport | ContestReport, entry: Entry) -> Iterator[Wait]:
    if report.deed and report.deed.awaited:
        yield Wait("leave", report, report.party.gm_ids, entry.name, entry.id)


def _check(report: CallReport) -> Iterator[Wait]:
    if report.call.closed:
        return
    for character in report.waiting:
        rolls = sum(entry.character_id == character.id for entry in report.entries)
        yield Wait("check", report, _players(report, character.owner_id), character.name, rolls, character.id)
    if not report.awaits_rolls and not any(entry.is_waiting for entry in report.rolls):
        yield Wait("check_done", report, report.party.gm_ids)


def _contest(report: ContestReport) -> Iterator[Wait]:
    if report.voided or report.lapsed:
        return
    if report.waiting_roll:
        yield from _ones(report, report.waiting_roll)
    elif not report.contest.answered:
        yield Wait("defence", report, _players(report, report.defender_user_id), report.contest.defender_name)
    elif report.deed:
        yield from _leave(report, report.attack)
    elif report.offers_damage and report.victor == report.attack:
        yield Wait("damage", report, _players(report, report.attack.user_id), report.attack.name)
