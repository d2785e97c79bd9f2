"""Plans for the intervention point."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.limits import DiscordId, Id, Name, OptionalDiscordId
from core.records.party import Listed, Party, Person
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
    # The finishing blows that hung, or had just landed, when it was proposed.
    blow_ids: Annotated[tuple[Id, ...], MaxLen(limits.FIGHTERS)] = ()
    group_id: Id = 0
    thread_id: OptionalDiscordId = ""

    @property
    def author(self) -> Person:
        return Person(self.user_id, self.user_name)

    def without_vote_of(self, user_id: str) -> "Plan":
        return replace(self, votes=tuple(vote for vote in self.votes if vote[0].id != user_id))


@dataclass(frozen=True, slots=True)
class PlanReport:
    party: Party
    plan: Plan
    # Those over whom a finishing blow hangs. Until it has fallen, the plan cannot be approved.
    hanging: tuple[str, ...] = ()
    # It has lapsed because its blows did not land.
    is_needless: bool = False
    # Those whom it brought back.
    saved: tuple[str, ...] = ()

    @property
    def subject(self) -> Subject:
        return Subject("plan", self.plan.id)


@dataclass(frozen=True, slots=True)
class Saving:
    """The question of whom a plan saves, which comes before it is approved."""

    plan_id: int
    dead: tuple[Listed, ...]
    # The entry of the latest of their deaths.
    last_death: int
