"""Exact chances, computed rather than simulated."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import get_args

from core import limits, tweak, victory
from core.bank import Bank
from core.limits import DiscordId, Id, OptionalName, Score
from core.rules import Rules
from core.tweak import TweakRoll
from core.victory import DamageRoll, VictoryRoll

# Runs of 1s less likely than this are left out; together they weigh under 1e-13.
_NEGLIGIBLE = 1e-15


@dataclass(frozen=True, slots=True)
class Harm:
    """What a won attack would roll, before its VPs, and the Vitality that the defender has left."""

    damage: DamageRoll
    vitality: Score | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A roll whose odds somebody asked for, kept so that they can share the answer."""

    id: Id = 0
    user_id: DiscordId | None = None
    name: OptionalName = ""
    roll: TweakRoll | VictoryRoll
    against: VictoryRoll | None = None
    bank: Bank = Bank()
    rules: Rules = Rules()
    harm: Harm | None = None
    # An NPC's sheet went into it, and could be worked out from it.
    secret: bool = False


@dataclass(frozen=True, slots=True)
class TweakOdds:
    success: float
    outcomes: Mapping[tweak.Outcome, float]
    # The chance of exactly 0, 1, 2… successes.
    successes: tuple[float, ...]
    point: float


@dataclass(frozen=True, slots=True)
class VictoryOdds:
    # Minimal successes included.
    success: float
    minimal: float
    fumble: float
    # The chance of exactly 0, 1, 2… VPs left.
    vp: tuple[float, ...]
    mean_vp: float


@dataclass(frozen=True, slots=True)
class ContestOdds:
    attacker: float
    defender: float
    none: float
    # By the attacker's hits less the defender's.
    margins: Mapping[int, float]


@dataclass(frozen=True, slots=True)
class HarmOdds:
    wounds: float
    mean_wounds: float
    # None when the defender's Vitality is not known.
    down: float | None


Odds = TweakOdds | VictoryOdds | ContestOdds


def answer(question: Question) -> Odds:
    if isinstance(question.roll, TweakRoll):
        return tweak_odds(question.roll, question.rules)
    if question.against:
        return contest_odds(question.roll, question.against, question.rules)
    return victory_odds(question.roll, question.rules)


def chance_of_success(roll: TweakRoll | VictoryRoll, rules: Rules) -> float:
    if isinstance(roll, TweakRoll):
        return _as_float(exact_chance(roll))
    return math.fsum(_hits_left(roll.dice, roll.goal, rules)[1:])


def exact_chance(roll: TweakRoll) -> Fraction:
    return Fraction(sum(_ways_to_succeed(roll.dice, roll.face_needed)[roll.need :]), 10**roll.dice)


def with_whole_bank(roll: TweakRoll, bank: Bank) -> TweakRoll:
    unspent = replace(roll, spend=Bank())
    return replace(roll, spend=bank.up_to(Bank(limits.POOL - unspent.dice, limits.NUMBER)))


def tweak_odds(roll: TweakRoll, rules: Rules) -> TweakOdds:
    success = exact_chance(roll)
    outcomes = dict.fromkeys(get_args(tweak.Outcome), Fraction())
    point = Fraction()
    for succeeded, chance in ((True, success), (False, 1 - success)):
        for face in range(1, 21):
            outcomes[tweak.outcome(roll, succeeded, face)] += chance / 20
            point += chance / 20 * bool(tweak.earnings(roll, succeeded, face, rules).points)
    return TweakOdds(
        _as_float(success),
        {outcome: _as_float(chance) for outcome, chance in outcomes.items()},
        tuple(
            _as_float(Fraction(ways, 10**roll.dice)) for ways in _ways_to_succeed(roll.dice, roll.face_needed)
        ),
        _as_float(point),
    )


def victory_odds(roll: VictoryRoll, rules: Rules) -> VictoryOdds:
    hit_faces, vp_faces = _faces_above_one(roll.goal), _faces_above_one(roll.vp_target)
    vp: defaultdict[int, float] = defaultdict(float)
    minimal = fumble = 0.0
    for hits, ones, left, stands, fumbles in _throws(roll.dice, roll.goal, rules):
        fumble += fumbles
        for scored, chance in enumerate(_binomial(hits, vp_faces, hit_faces or 1) if left else ()):
            if kept := min(scored + ones * roll.scores_vp(1), left):
                vp[kept] += stands * chance
            else:
                minimal += stands * chance
    some = [vp[count] for count in range(1, max(vp, default=0) + 1)]
    mean = math.fsum(count * chance for count, chance in enumerate(some, start=1))
    return VictoryOdds(chance_of_success(roll, rules), minimal, fumble, (1 - math.fsum(some), *some), mean)


def contest_odds(attack: VictoryRoll, defence: VictoryRoll, rules: Rules) -> ContestOdds:
    margins: defaultdict[int, float] = defaultdict(float)
    for attacking, first in enumerate(_hits_left(attack.dice, attack.goal, rules)):
        for defending, second in enumerate(_hits_left(defence.dice, defence.goal, rules)):
            margins[attacking - defending] += first * second
    return ContestOdds(
        math.fsum(chance for margin, chance in margins.items() if margin > 0),
        math.fsum(chance for margin, chance in margins.items() if margin < 0),
        margins[0],
        dict(sorted(margins.items())),
    )


def harm_odds(attack: VictoryRoll, defence: VictoryRoll, harm: Harm, rules: Rules) -> HarmOdds:
    damage = harm.damage
    past_shield: defaultdict[int, float] = defaultdict(float)
    for vp, won in _vp_after_winning(attack, defence, rules).items():
        for dealt, chance in enumerate(
            _binomial(replace(damage, vp=vp).damage_dice, min(rules.wound_on, 20), 20)
        ):
            past_shield[dealt - damage.shielded(dealt)] += won * chance
    taken = [
        (wounds - stopped, chance * stopping)
        for wounds, chance in past_shield.items()
        for stopped, stopping in enumerate(_binomial(damage.armour, min(rules.wound_on, 20), 20)[:wounds])
    ]
    return HarmOdds(
        math.fsum(chance for _, chance in taken),
        math.fsum(wounds * chance for wounds, chance in taken),
        math.fsum(chance for wounds, chance in taken if wounds >= harm.vitality) if harm.vitality else None,
    )


def _vp_after_winning(attack: VictoryRoll, defence: VictoryRoll, rules: Rules) -> dict[int, float]:
    """The chance that the attacker wins with 0, 1, 2… VPs left."""
    hit_faces, vp_faces = _faces_above_one(attack.goal), _faces_above_one(attack.vp_target)
    brought: defaultdict[tuple[int, int], float] = defaultdict(float)
    for hits, ones, left, stands, _ in _throws(attack.dice, attack.goal, rules):
        for scored, chance in enumerate(_binomial(hits, vp_faces, hit_faces or 1) if left else ()):
            brought[left, scored + ones * attack.scores_vp(1)] += stands * chance
    won: defaultdict[int, float] = defaultdict(float)
    for (left, vp), chance in brought.items():
        for cancelled, defending in enumerate(_hits_left(defence.dice, defence.goal, rules)[:left]):
            won[min(vp, left - cancelled)] += chance * defending
    return won


def _as_float(chance: Fraction) -> float:
    """Only a certainty becomes 1.0."""
    return 1.0 if chance == 1 else min(float(chance), math.nextafter(1, 0))


@lru_cache(maxsize=512)
def _ways_to_succeed(dice: int, face_needed: int) -> tuple[int, ...]:
    """Of the 10**dice throws, how many have 0, 1, 2… successes."""
    good = max(11 - face_needed, 0)
    return tuple(math.comb(dice, n) * good**n * (10 - good) ** (dice - n) for n in range(dice + 1))


@lru_cache(maxsize=512)
def _hits_left(dice: int, goal: int, rules: Rules) -> tuple[float, ...]:
    """The chance of 0, 1, 2… hits left after the 20s cancel. A fumble leaves none."""
    chances: defaultdict[int, float] = defaultdict(float)
    for _, _, left, stands, _ in _throws(dice, goal, rules):
        chances[left] += stands
    some = [chances[left] for left in range(1, max(chances) + 1)]
    return (1 - math.fsum(some), *some)


def _throws(dice: int, goal: int, rules: Rules) -> Iterator[tuple[int, int, int, float, float]]:
    """Each kind of throw: hits other than 1s, 1s, hits left, and its chance without and with a fumble.

    With its added dice, a die is a run of 1s and then one face from 2 to 20. So the last faces are
    multinomial over 19 faces, and the number of 1s is independent of them.
    """
    hit_faces = _faces_above_one(goal)
    ones_chances = _ones(dice) if goal >= 1 else [1.0]
    for hits, hits_chance in enumerate(_binomial(dice, hit_faces, 19)):
        for twenties, twenties_chance in enumerate(_binomial(dice - hits, 1, 19 - hit_faces)):
            nineteens = _binomial(dice - hits - twenties, 1, 18 - hit_faces)
            fewer_than = [0.0, *accumulate(nineteens)]
            at_least = [*reversed(list(accumulate(reversed(nineteens)))), 0.0]
            for ones, ones_chance in enumerate(ones_chances):
                if chance := hits_chance * twenties_chance * ones_chance:
                    spare = victory.botches_survived(hits + ones, twenties, rules) - twenties
                    fatal = min(max(spare + 1, 0), len(nineteens))
                    left = max(hits + ones - twenties, 0)
                    yield hits, ones, left, chance * fewer_than[fatal], chance * at_least[fatal]


def _faces_above_one(number: int) -> int:
    return max(min(number, victory.HIGHEST_HIT) - 1, 0)


def _ones(dice: int) -> list[float]:
    """The negative binomial chance of 0, 1, 2… 1s in all."""
    chances = [(19 / 20) ** dice]
    while chances[-1] > _NEGLIGIBLE:
        chances.append(chances[-1] * (dice + len(chances) - 1) / len(chances) / 20)
    return chances


@lru_cache(maxsize=2048)
def _binomial(dice: int, good: int, faces: int) -> tuple[float, ...]:
    return tuple(
        math.comb(dice, n) * good**n * (faces - good) ** (dice - n) / faces**dice for n in range(dice + 1)
    )
