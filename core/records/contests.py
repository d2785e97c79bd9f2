"""A victory contest as it stands."""

from dataclasses import dataclass

from core import combat, victory
from core.records.attacks import Contest
from core.records.boards import Board
from core.records.deeds import DeedReport
from core.records.log import Seen
from core.records.party import Party
from core.records.subjects import Subject


@dataclass(frozen=True, slots=True)
class ContestReport:
    party: Party
    contest: Contest
    attack: Seen
    defence: Seen | None
    damage: Seen | None
    # The defender's player; None when a GM answers.
    defender_user_id: str | None
    fight_is_over: bool = False
    peril_reason: str = ""
    # Its attacker or its defender has died or retired.
    has_lost_a_side: bool = False
    # The other attacks of a mob, if this is its first.
    others: tuple["ContestReport", ...] = ()
    # The fight, while this is its newest card.
    ahead: Board | None = None
    # For an ability that is resisted, and is no attack.
    deed: DeedReport | None = None

    @property
    def attacks(self) -> tuple["ContestReport", ...]:
        """All those on its card."""
        return (self, *self.others)

    @property
    def awaits_defence(self) -> bool:
        return not (self.contest.answered or self.voided or self.lapsed)

    @property
    def is_a_plain_miss(self) -> bool:
        """An attack on the board with no hit left, against which nobody has to defend."""
        roll = self.attack.throw.roll
        is_armed = isinstance(roll, victory.VictoryRoll) and (
            roll.weapon or roll.skill.name or self.attack.deed
        )
        has_no_hit = not self.attack.is_waiting and self.attack.throw.hits == victory.Hits()
        return bool(self.contest.fight_id and is_armed and has_no_hit)

    @property
    def lapsed(self) -> bool:
        return (self.fight_is_over or self.has_lost_a_side) and not self.result and not self.voided

    @property
    def rolls(self) -> tuple[Seen, ...]:
        return (self.attack, self.defence) if self.defence else (self.attack,)

    @property
    def voided(self) -> bool:
        return any(entry.voided for entry in self.rolls)

    @property
    def waiting_roll(self) -> Seen | None:
        return next((entry for entry in self.rolls if entry.is_waiting), None)

    @property
    def result(self) -> victory.ContestResult | None:
        if not self.contest.answered or self.waiting_roll or self.voided:
            return None
        return victory.contest(
            self.attack.throw.hits, self.defence.throw.hits if self.defence else victory.Hits()
        )

    @property
    def victor(self) -> Seen | None:
        winner = self.result.winner if self.result else "none"
        return {"attacker": self.attack, "defender": self.defence, "none": None}[winner]

    @property
    def is_attack(self) -> bool:
        return not self.attack.deed and _attacks(self.attack)

    @property
    def is_damaging(self) -> bool:
        """Whether winning deals damage. Whoever wins by charm, or by dodging, hurts nobody."""
        return self.is_attack and (self.victor is None or _attacks(self.victor))

    @property
    def offers_damage(self) -> bool:
        return self.is_damaging and self.victor is not None and not self.damage

    @property
    def subject(self) -> Subject:
        return Subject("contest", self.contest.volley_id or self.contest.id)


def _attacks(entry: Seen) -> bool:
    return isinstance(entry.throw.roll, victory.VictoryRoll) and combat.is_attack(entry.throw.roll)
