"""The card of any subject: a function of what is stored, and of nothing else."""

from collections.abc import Mapping
from typing import assert_never

from bot.cards import blows, calls, contests, deeds, journal, log, loot, peril, rolls, stage, undo
from bot.cards.card import Card
from bot.cards.fights import board, front
from bot.cards.markup import MARKDOWN, Style
from bot.cards.sizes import fits
from core.records.bags import LootReport
from core.records.blows import BlowReport
from core.records.boards import Board
from core.records.calls import CallReport
from core.records.contests import ContestReport
from core.records.deeds import DeedReport
from core.records.events import Acted, Consumed, ReadAloud, Said, Stocked
from core.records.fights import FightReport
from core.records.log import Entry, EntryReport
from core.records.plans import PlanReport
from core.records.reports import Report
from core.records.stage import ClockReport


def card(report: Report, pictures: Mapping[str, str]) -> Card:
    """With dice as text if there are no pictures, or the party wants none, or they would not fit."""
    if pictures and report.party.rules.dice == "pictures":
        pictured = _card(report, Style(MARKDOWN.text, MARKDOWN.strong, MARKDOWN.struck, pictures))
        if fits(pictured.lines):
            return pictured
    return _card(report, MARKDOWN)


def _card(report: Report, style: Style) -> Card:
    own = _own_card(report, style)
    if isinstance(report, EntryReport | ContestReport | BlowReport) and report.ahead:
        attacks = report.attacks if isinstance(report, ContestReport) and report.ahead.awaited else ()
        is_open = any(each.awaits_defence or each.waiting_roll for each in attacks)
        return front.with_the_turn(own, report.subject, report.ahead, is_open=is_open)
    return own


def _own_card(report: Report, style: Style) -> Card:
    match report:
        case EntryReport() if report.revealed:
            return journal.entry(report.revealed)
        case EntryReport() if report.reversal:
            return undo.reversal(report.reversal)
        case EntryReport(entry=Entry(event=ReadAloud() as passage, voided=False)):
            return journal.passage(passage)
        case EntryReport(entry=Entry(event=Stocked() as stock, voided=False)):
            return loot.shop(report, stock)
        case EntryReport(entry=Entry(event=Said() as speech, voided=False)):
            return stage.said(speech)
        case EntryReport(entry=Entry(event=Consumed(), voided=False), deed=DeedReport() as deed):
            return deeds.consumed(report, deed)
        case EntryReport(entry=Entry(event=Acted(), voided=False)):
            return deeds.stance(report.entry)
        case ClockReport():
            return stage.clock(report)
        case EntryReport():
            return rolls.card(report, style) if report.entry.roll else log.announcement(report.entry)
        case CallReport():
            return calls.card(report, style)
        case ContestReport():
            return contests.card(report, style)
        case PlanReport():
            return peril.plan(report)
        case FightReport():
            return board.card(Board.of(report))
        case BlowReport():
            return blows.card(report, style)
        case LootReport():
            return loot.card(report)
        case _:
            assert_never(report)
