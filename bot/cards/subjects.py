"""The card of any subject: a function of what is stored, and of nothing else."""

from typing import assert_never

from bot.cards import blows, calls, contests, log, peril, rolls
from bot.cards.card import Card
from bot.cards.fights import board
from core.records.blows import BlowReport
from core.records.calls import CallReport
from core.records.contests import ContestReport
from core.records.fights import FightReport
from core.records.log import EntryReport
from core.records.plans import PlanReport
from core.records.reports import Report


def card(report: Report) -> Card:
    match report:
        case EntryReport():
            return rolls.card(report) if report.entry.roll else log.announcement(report.entry)
        case CallReport():
            return calls.card(report)
        case ContestReport():
            return contests.card(report)
        case PlanReport():
            return peril.plan(report)
        case FightReport():
            return board.card(report)
        case BlowReport():
            return blows.card(report)
        case _:
            assert_never(report)
