"""The reports whose cards are kept up to date."""

from core.records.bags import LootReport
from core.records.blows import BlowReport
from core.records.calls import CallReport
from core.records.contests import ContestReport
from core.records.fights import FightReport
from core.records.log import EntryReport
from core.records.plans import PlanReport
from core.records.stage import ClockReport

Report = (
    EntryReport
    | CallReport
    | ContestReport
    | PlanReport
    | FightReport
    | BlowReport
    | LootReport
    | ClockReport
)


def place_of(report: Report) -> str | None:
    """The id of a report's private thread. Empty for the whole table, and None for behind the screen."""
    if isinstance(report, ClockReport):
        return "" if report.bar else None
    if isinstance(report, CallReport):
        return report.call.channel_id if report.call.in_private else ""
    if isinstance(report, EntryReport | ContestReport):
        entry = report.entry if isinstance(report, EntryReport) else report.attack
        return {"table": "", "thread": entry.channel_id}.get(entry.audience)
    return ""
