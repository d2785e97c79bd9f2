"""Plans for the intervention point."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.limits import DiscordId, Id, Name
from core.records.party import Party, Person
from core.records.subjects import Subject


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    id: Id
    user_id: DiscordId
    user_name: Name
    text: Annotated[str, MaxLen(limits.PLAN_LENGTH)]
    # A plan lapses when the point that it asked for goes some other way.
    state: Literal["open", "approved", "declined", "lapsed"] = "open"
    # Who spoke, and whether they agreed. The GM still decides.
    votes: Annotated[tuple[tuple[Person, bool], ...], MaxLen(limits.VOTES)] = ()

    def without_vote_of(self, user_id: str) -> "Plan":
        return replace(self, votes=tuple(vote for vote in self.votes if vote[0].id != user_id))


@dataclass(frozen=True, slots=True)
class PlanReport:
    party: Party
    plan: Plan

    @property
    def subject(self) -> Subject:
        return Subject("plan", self.plan.id)
