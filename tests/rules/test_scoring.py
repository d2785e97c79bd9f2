from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import notation, seal, tweak, victory
from core.rules import Rules
from core.throw import throw

HITS = st.builds(victory.Hits, st.integers(0, 9), st.integers(0, 9))


def roll(text):
    return notation.read(text, notation.Reader())


@given(HITS, HITS)
def test_a_contest_swapped_is_its_mirror(first, second):
    forwards, backwards = victory.contest(first, second), victory.contest(second, first)
    assert {forwards.winner, backwards.winner} in ({"none"}, {"attacker", "defender"})
    assert forwards.left == backwards.left and forwards.left.count == abs(first.count - second.count)


def test_a_die_that_always_shows_one_stops():
    result = throw(roll("5d20 gn 11"), lambda sides: 1, Rules()).result
    assert len(result.faces) == 105 and result.stopped_adding


def test_nothing_hits_at_a_goal_of_zero():
    assert victory.score(roll("2d20 gn 0"), (1, 2, 3), Rules()).outcome == "failure"


@pytest.mark.parametrize(
    ("faces", "hint"),
    [
        ((9, 1, 1), "important_loss"),
        ((9, 2, 1), "hurt"),
        ((9, 4, 1), "gear_damaged"),
        ((9, 5, 1), "setback"),
        ((3, 1, 20), "poor_luck"),
        ((4, 1, 20), "good_luck"),
    ],
)
def test_hints_can_be_turned_off(faces, hint):
    assert tweak.score(roll("2d10"), faces, Rules()).hint == hint
    assert tweak.score(roll("2d10"), faces, Rules(hints="off")).hint is None


def test_wound_on_sets_what_damage_and_armour_count():
    damage = victory.DamageRoll(system="damage", weapon=2, vp=1, armour=1)
    assert [
        victory.score_damage(damage, (5, 9, 13, 12), Rules(wound_on=on)).wounds for on in (5, 11, 12, 13)
    ] == [1, 2, 1, 2]


def test_sealed_dice_pass_over_the_values_that_would_bias_them():
    # With this many sides, a plain remainder would land in the first third half of the time.
    sides = 3 * 2**30
    thirds = Counter((seal.sealed_face("secret", "1", 0, index, sides) - 1) // 2**30 for index in range(3000))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_the_manuals_sealed_example():
    assert [
        seal.sealed_face("0" * 64, "1234567890", 0, index, sides) for index, sides in enumerate((10, 10, 20))
    ] == [3, 3, 4]


@pytest.mark.parametrize(
    ("faces", "dealt", "stopped", "wounds"),
    [((1, 20, 1, 1, 1), 1, 1, 0), ((20, 20, 1, 1, 1), 0, 0, 0), ((1, 1, 1, 20, 20), 2, 1, 1)],
)
def test_armour_cancels_no_more_than_the_wounds(faces, dealt, stopped, wounds):
    damage = victory.DamageRoll(system="damage", weapon=1, vp=1, armour=3)
    result = victory.score_damage(damage, faces, Rules())
    assert (result.dealt, result.stopped, result.wounds) == (dealt, stopped, wounds)


@pytest.mark.parametrize("faces", [(9, 20), (9, 15), (1, 15)])
def test_practice_earns_nothing(faces):
    assert tweak.score(roll("1d10"), faces, Rules()).earned
    assert not tweak.score(roll("1d10 practice"), faces, Rules()).earned


@pytest.mark.parametrize(
    ("text", "possible"),
    [("2d10 need 2", True), ("2d10 need 3", False), ("2d10 vs 10", True), ("2d10 vs 11", False)],
)
def test_a_roll_is_hopeless_only_past_its_dice_or_their_highest_face(text, possible):
    assert roll(text).can_succeed == possible
    assert (tweak.score(roll(text), (10, 10, 5), Rules()).outcome == "success") == possible
