from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product

import icepool
import pytest

from bot.cards.odds import percent
from core import notation, odds, tweak, victory
from core.rules import Rules


def roll(text):
    return notation.read(text, notation.Reader("victory"))


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-9)


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(point_threshold="face", point_on_failure="off", rewards_stack="off")]
)
@pytest.mark.parametrize("text", ["1d10", "3d10+2 vs 9 need 2 crit 18 fail 3", "2d10 vs 11", "2d10+5 vs 3"])
def test_tweak_odds_match_enumeration(text, rules):
    wanted = roll(text)
    results = [
        tweak.score(wanted, faces, rules) for faces in product(*[range(1, 11)] * wanted.dice, range(1, 21))
    ]
    outcomes, counts = Counter(each.outcome for each in results), Counter(each.successes for each in results)
    answer = odds.tweak_odds(wanted, rules)
    assert answer.outcomes == {name: exactly(outcomes[name] / len(results)) for name in answer.outcomes}
    assert list(answer.successes) == [exactly(counts[n] / len(results)) for n in range(wanted.dice + 1)]
    assert answer.point == exactly(sum(each.earned.points > 0 for each in results) / len(results))


def test_a_large_tweak_pool_matches_icepool():
    assert odds.tweak_odds(roll("30d10+1 vs 9 need 11"), Rules()).success == exactly(
        (30 @ (icepool.d10 + 1 >= 9)).probability(">=", 11)
    )


@pytest.mark.parametrize("fumble_count", ["before", "after"])
@pytest.mark.parametrize(
    "text", ["6+2", "1d20 gn 1", "2d20 gn 19 vp 19", "2d20 gn 0", "2d20 gn 5 vp 0", "3d20 gn 12"]
)
def test_victory_odds_match_enumeration(text, fumble_count):
    wanted, rules = roll(text), Rules(fumble_count=fumble_count)
    outcomes, vp = defaultdict(float), defaultdict(float)
    ways = [1]
    for ones in range(12):
        # The ways to share this many 1s among the dice.
        ways.append(ways[-1] * (wanted.dice + ones) // (ones + 1))
        for last_faces in product(range(2, 21), repeat=wanted.dice):
            result = victory.score(wanted, (1,) * ones + last_faces, rules)
            chance = ways[ones] / 20 ** (ones + wanted.dice)
            outcomes[result.outcome] += chance
            vp[result.left.vp] += chance
    answer = odds.victory_odds(wanted, rules)
    assert answer.success == exactly(outcomes["success"] + outcomes["minimal"])
    assert (answer.minimal, answer.fumble) == (exactly(outcomes["minimal"]), exactly(outcomes["fumble"]))
    assert list(answer.vp) == [exactly(vp[count]) for count in range(len(answer.vp))]


def left_by_icepool(dice, goal, vp_target):
    """Hits and VPs left, from the rules as written and none of our scoring."""

    def counted(face):
        one = icepool.Vector(
            (int(face <= min(goal, 18)), int(face <= vp_target), int(face == 19), int(face == 20))
        )
        return one + icepool.Again if face == 1 else one

    def left(hits, vp, nineteens, twenties):
        kept = 0 if nineteens + twenties > hits else hits - twenties
        return kept, min(vp, kept)

    die = icepool.d20.map(counted, again_depth=8, again_end=icepool.Vector((0, 0, 0, 0)))
    return (dice @ die).map(left, star=True)


def test_victory_and_contest_odds_match_icepool():
    attack, defence = left_by_icepool(4, 10, 8), left_by_icepool(3, 19, 13)
    answer = odds.victory_odds(roll("6+4"), Rules())
    assert answer.success == exactly(attack.marginals[0].probability(">", 0))
    assert answer.mean_vp == exactly(attack.marginals[1].mean())
    lead = attack.marginals[0] - defence.marginals[0]
    contest = odds.contest_odds(roll("6+4"), roll("16+3"), Rules())
    assert [contest.attacker, contest.defender, contest.none] == [
        exactly(lead.probability(sign, 0)) for sign in (">", "<", "==")
    ]


def test_the_largest_contest_is_fair_and_whole():
    answer = odds.contest_odds(roll("30d20 gn 18"), roll("30d20 gn 18"), Rules())
    assert answer.attacker == exactly(answer.defender) and 2 * answer.attacker + answer.none == exactly(1)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("30d10 vs 2", ">99%"),
        ("30d10 vs 10 need 30", "<1%"),
        ("1d10 vs 1", "100%"),
        ("1d10 vs 11", "0%"),
        ("30d20 gn 18", ">99%"),
        ("9d20 gn 0", "0%"),
    ],
)
def test_only_certainties_are_shown_as_certain(text, shown):
    assert percent(odds.chance_of_success(roll(text), Rules())) == shown


def every_throw(wanted, faces=(), owed=None):
    """What each way to throw leaves, with its chance. Runs of more than five 1s are left out."""
    owed = wanted.dice if owed is None else owed
    if not owed:
        return Counter({victory.score(wanted, faces, Rules()).left: 20.0 ** -len(faces)})
    ways = Counter()
    for face in range(1 + (faces.count(1) == 5), 21):
        ways.update(every_throw(wanted, (*faces, face), owed - (face != 1)))
    return ways


@pytest.mark.parametrize(("shield", "armour", "vitality"), [(None, 0, 1), (None, 2, 2), ((2, 2), 1, 2)])
def test_the_odds_of_wounding_match_brute_force(shield, armour, vitality):
    attack, defence = roll("9+2"), roll("6+1")
    damage = victory.DamageRoll(system="damage", weapon=2, vp=0, armour=armour, shield=shield)
    won, taken = Counter(), Counter()
    for (attacking, first), (defending, second) in product(
        every_throw(attack).items(), every_throw(defence).items()
    ):
        if (result := victory.contest(attacking, defending)).winner == "attacker":
            won[result.left.vp] += first * second
    for vp, chance in won.items():
        thrown = replace(damage, vp=vp)
        for faces in product((13, 14), repeat=thrown.dice):
            likelihood = 0.65 ** faces.count(13) * 0.35 ** faces.count(14)
            taken[victory.score_damage(thrown, faces, Rules()).wounds] += chance * likelihood
    answer = odds.harm_odds(attack, defence, odds.Harm(damage, vitality), Rules())
    assert (answer.wounds, answer.mean_wounds, answer.down) == pytest.approx(
        (
            sum(chance for wounds, chance in taken.items() if wounds),
            sum(chance * wounds for wounds, chance in taken.items()),
            sum(chance for wounds, chance in taken.items() if wounds >= vitality),
        ),
        abs=2e-6,
    )
