"""A contest, while the table answers it."""

from dataclasses import dataclass

from core.limits import Count, Id, OptionalName, Remark
from core.victory import DamageRoll


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    id: Id
    attack_id: Id
    defender_id: Id | None = None
    defender_name: OptionalName
    proposed_defence: Remark
    # Nobody has to answer: the defence is rolled as soon as the attack is settled.
    automatic: bool = False
    defence_id: Id | None = None
    undefended: bool = False
    damage_id: Id | None = None
    # The attacker's part of the damage, if the weapon is known.
    strike: DamageRoll | None = None
    fight_id: Id | None = None
    round: Count = 0
    # The attacker had used their turn already.
    extra: bool = False
    # For one of a mob's attacks, which share a card: the id of the first.
    volley_id: Id | None = None

    @property
    def is_one_stroke(self) -> bool:
        """Whether the sheets settle it, so that the table sees one attack and not three rolls."""
        return bool(self.strike or self.fight_id)

    @property
    def roll_ids(self) -> list[int | None]:
        return [self.attack_id, self.defence_id, self.damage_id]

    def after(self, entry_id: int) -> list[int | None]:
        """The rolls that followed from one."""
        return self.roll_ids[self.roll_ids.index(entry_id) + 1 :] if entry_id in self.roll_ids else []

    def rolled_by_itself(self, entry_id: int) -> bool:
        """Whether a roll was a defence that nobody was asked for."""
        return self.automatic and entry_id == self.defence_id

    @property
    def answered(self) -> bool:
        return self.undefended or self.defence_id is not None
