"""The reports whose cards are kept up to date."""

from core.records.bags import LootReport
from core.records.blows import BlowReport
from core.records.calls import CallReport
from core.records.contests import ContestReport
from core.records.fights import FightReport
from core.records.groups import Group
from core.records.log import EntryReport
from core.records.plans import PlanReport
from core.records.stage import Bar, ClockReport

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
    """Where a report may be shown: in a private thread, by its id, or with "" to the whole table.

    None is behind the screen, where any kind that is not named here stays.
    """
    match report:
        case EntryReport(entry=entry) | ContestReport(attack=entry) | LootReport(offer=entry):
            return entry.place
        case CallReport(call=call):
            return call.channel_id if call.in_private else ""
        case PlanReport(plan=own) | FightReport(fight=own) | (BlowReport() as own):
            return own.thread_id
        case ClockReport(bar=Bar()):
            return ""
    return None


def group_of(report: Report) -> Group | None:
    """The group that a report belongs to now. None is the rest."""
    match report:
        case (
            EntryReport(entry=own)
            | ContestReport(attack=own)
            | LootReport(offer=own)
            | CallReport(call=own)
            | PlanReport(plan=own)
            | FightReport(fight=own)
            | (BlowReport() as own)
        ):
            return report.party.group(own.group_id)
    return None
