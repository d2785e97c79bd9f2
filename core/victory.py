"""The victory system: a pool of d20s rolled low."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from core import limits
from core.check import Check, Modifiers, Rating, total
from core.dice import Die
from core.limits import Score, Signed
from core.rules import Rules

Outcome = Literal["success", "minimal", "failure", "fumble"]
Method = Literal["skilled", "unskilled", "pure", "numbers"]
Winner = Literal["attacker", "defender", "none"]

VP_CAP = 13
HIGHEST_HIT = 18


@dataclass(frozen=True, slots=True, kw_only=True)
class VictoryRoll(Check):
    """With the method `numbers`, the skill's value is the dice and the attribute's is the goal."""

    system: Literal["victory"]
    method: Method
    attribute: Rating
    # The attribute was not typed, so each roller's own pairing for the skill replaces it.
    paired: bool = False
    given_vp: Score | None = None
    modifiers: Modifiers = ()
    extra_vp: Signed = 0
    cap: Score | None = VP_CAP
    # What it costs, whatever the result.
    wyrd: Score = 0
    # More or fewer damage dice, if it is an attack.
    extra_damage: Signed = 0

    @property
    def _base(self) -> tuple[int, int, int]:
        """Dice, goal and VP target, before modifiers and gear."""
        attribute, skill = self.attribute.value, self.skill.value
        if self.method == "pure":
            return max(attribute // 3, 1), attribute, attribute - 1
        if self.method == "unskilled":
            return 1, attribute, attribute // 2
        goal = attribute if self.method == "numbers" else attribute + skill
        return skill, goal, goal - (skill + 1) // 2 if self.given_vp is None else self.given_vp

    @property
    def _shift(self) -> int:
        return total(self.modifiers) + self.aid.amount - total(self.conditions)

    @property
    def dice(self) -> int:
        return self._base[0] + self.extra_dice + self.aid.dice

    @property
    def goal(self) -> int:
        return self._base[1] + self._shift

    @property
    def uncapped_vp_target(self) -> int:
        return self._base[2] + self._shift

    @property
    def vp_target(self) -> int:
        capped = self.uncapped_vp_target if self.cap is None else min(self.uncapped_vp_target, self.cap)
        return min(capped + self.extra_vp + self.aid.vp, self.goal)

    @property
    def can_succeed(self) -> bool:
        return self.goal > 0

    def hits(self, face: int) -> bool:
        return face <= min(self.goal, HIGHEST_HIT)

    def scores_vp(self, face: int) -> bool:
        return face <= min(self.vp_target, HIGHEST_HIT)


@dataclass(frozen=True, slots=True)
class Hits:
    successes: int = 0
    vp: int = 0

    @property
    def count(self) -> int:
        return self.successes + self.vp

    def after_losing(self, lost: int) -> "Hits":
        """The hits that are left after losing some. Plain successes go first."""
        left = max(self.count - lost, 0)
        vp = min(self.vp, left)
        return Hits(left - vp, vp)

    def __sub__(self, other: "Hits") -> "Hits":
        return Hits(self.successes - other.successes, self.vp - other.vp)


@dataclass(frozen=True, slots=True)
class VictoryResult:
    roll: VictoryRoll
    faces: tuple[int, ...]
    thrown: Hits
    left: Hits
    botches: int
    outcome: Outcome

    @property
    def stopped_adding(self) -> bool:
        return len(self.faces) - self.roll.dice == limits.ADDED_DICE


def first_throw(roll: VictoryRoll, die: Die) -> tuple[int, ...]:
    return tuple(die(20) for _ in range(roll.dice))


def offers_effect(roll: VictoryRoll, faces: tuple[int, ...], rules: Rules) -> bool:
    """Whether the first throw's 1s can buy a special effect, so that added dice wait for the choice."""
    return rules.double_ones == "ask" and faces[: roll.dice].count(1) >= 2


def added_dice(owed: int, die: Die) -> tuple[int, ...]:
    """One die for each 1 not spent on an effect, and one more for each 1 among those."""
    faces: list[int] = []
    while len(faces) < min(owed + faces.count(1), limits.ADDED_DICE):
        faces.append(die(20))
    return tuple(faces)


def botches_survived(hits: int, twenties: int, rules: Rules) -> int:
    """Any more botches than this is a fumble."""
    return hits if rules.fumble_count == "before" else max(hits - twenties, 0)


def score(roll: VictoryRoll, faces: tuple[int, ...], rules: Rules) -> VictoryResult:
    vp = sum(map(roll.scores_vp, faces))
    thrown = Hits(sum(map(roll.hits, faces)) - vp, vp)
    botches, twenties = sum(face > HIGHEST_HIT for face in faces), faces.count(20)
    if botches > botches_survived(thrown.count, twenties, rules):
        return VictoryResult(roll, faces, thrown, Hits(), botches, "fumble")
    left = thrown.after_losing(twenties)
    outcome: Outcome = "success" if left.vp else "minimal" if left.successes else "failure"
    return VictoryResult(roll, faces, thrown, left, botches, outcome)


@dataclass(frozen=True, slots=True)
class ContestResult:
    winner: Winner
    left: Hits
    cancelled: int


def contest(attack: Hits, defence: Hits) -> ContestResult:
    cancelled = min(attack.count, defence.count)
    if attack.count > defence.count:
        return ContestResult("attacker", attack.after_losing(cancelled), cancelled)
    if defence.count > attack.count:
        return ContestResult("defender", defence.after_losing(cancelled), cancelled)
    return ContestResult("none", Hits(), cancelled)


DamageDice = Annotated[int, Interval(ge=0, le=limits.POOL + limits.ADDED_DICE)]


@dataclass(frozen=True, slots=True, kw_only=True)
class DamageRoll:
    system: Literal["damage"]
    weapon: DamageDice
    vp: DamageDice
    armour: DamageDice
    strength: DamageDice = 0
    # The wounds that wake it, and the most that it stops.
    shield: tuple[Score, Score] | None = None
    # Armour from a sheet is rolled only if wounds remain.
    armour_waits: bool = False
    # What a manoeuvre adds or takes. It never leaves less than one die.
    extra: Signed = 0

    @property
    def damage_dice(self) -> int:
        dice = self.weapon + self.strength + self.vp
        return max(dice + self.extra, 1) if self.extra else dice

    @property
    def dice(self) -> int:
        return self.damage_dice + self.armour

    def shielded(self, dealt: int) -> int:
        return min(dealt, self.shield[1]) if self.shield and dealt >= self.shield[0] else 0


@dataclass(frozen=True, slots=True)
class DamageResult:
    roll: DamageRoll
    damage_faces: tuple[int, ...]
    armour_faces: tuple[int, ...]
    wound_on: int

    @property
    def dealt(self) -> int:
        return sum(face <= self.wound_on for face in self.damage_faces)

    @property
    def shielded(self) -> int:
        return self.roll.shielded(self.dealt)

    @property
    def stopped(self) -> int:
        return min(sum(face <= self.wound_on for face in self.armour_faces), self.dealt - self.shielded)

    @property
    def wounds(self) -> int:
        return self.dealt - self.shielded - self.stopped


def throw_damage(roll: DamageRoll, die: Die, rules: Rules) -> tuple[int, ...]:
    damage = tuple(die(20) for _ in range(roll.damage_dice))
    is_spared = roll.armour_waits and not score_damage(roll, damage, rules).wounds
    return damage + tuple(die(20) for _ in range(0 if is_spared else roll.armour))


def score_damage(roll: DamageRoll, faces: tuple[int, ...], rules: Rules) -> DamageResult:
    return DamageResult(roll, faces[: roll.damage_dice], faces[roll.damage_dice :], rules.wound_on)
