"""The reports whose cards are kept up to date."""

from core.records.bags import LootReport
from core.records.blows import BlowReport
from core.records.calls import CallReport
from core.records.contests import ContestReport
from core.records.fights import FightReport
from core.records.log import EntryReport
from core.records.plans import PlanReport

Report = EntryReport | CallReport | ContestReport | PlanReport | FightReport | BlowReport | LootReport
