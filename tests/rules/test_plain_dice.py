import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards import arithmetic
from core import notation
from core.dice import ThrownByHand
from core.refusal import Refusal
from core.rules import Rules
from core.seal import SealedDie, redraw
from core.throw import check_faces, replay, throw
from tests.support.sheets import sheet_from

READER = notation.Reader("tweak", sheet=sheet_from("climb 4, first aid 2"))


@pytest.mark.parametrize(
    ("text", "faces", "totals", "label"),
    [
        ("2d8 at 15-30 m", [3, 4], [7], "at 15-30 m"),
        ("1d6 [+2 axe]", [5], [5], "[+2 axe]"),
        ("1d6 (+2 axe) + 1", [5], [6], "(+2 axe)"),
        ("1d8 slashing + 1d6 fire + 3 str", [1, 2], [6], "slashing fire str"),
        ("goblin 2 attacks: 1d20+3", [9], [12], "goblin 2 attacks"),
        ("2d6 - sneak attack!", [1, 2], [3], "sneak attack!"),
        ("2d6 k.o. punch", [3, 4], [7], "k.o. punch"),
        ("[[2d6+3]]", [1, 2], [6], ""),
        ("d20 - -2", [10], [12], ""),
        ("10-(1d4+1)", [2], [7], ""),
        ("(1d8 fire + 2)*3", [4], [18], "fire"),
        ("2+3×1d4", [2], [8], ""),
        ("1d6/2*2", [5], [4], ""),
        ("-1d6/2", [5], [-3], ""),
        ("4dF+1", [1, 2, 3, 3], [2], ""),
        ("2W6", [3, 4], [7], ""),
        *((text, [1, 5, 6, 2], [13], "") for text in ("4d6k3", "4d6dl", "4d6d1", "4d6-L", "4d6 drop lowest")),
        *((text, [1, 5, 6, 2], [8], "") for text in ("4d6dh1", "4d6kl3", "4d6-H", "4d6 drop the highest")),
        ("d20+1d4 with advantage", [4, 15, 1], [16], ""),
        ("d20 (dis)", [4, 15], [4], ""),
        ("2d6!+1d4", [6, 2, 6, 1, 3], [18], ""),
        ("2d6!dl", [6, 2, 3], [9], ""),
        ("2d6ro<=2", [1, 4, 2], [6], ""),
        ("2d6rr1", [1, 1, 1, 3, 4], [7], ""),
        ("4d6ro1kh3", [1, 2, 3, 4, 6], [13], ""),
        ("4d8>=5", [5, 4, 8, 1], [2], ""),
        ("2x d6+1 # stats", [1, 2], [2, 3], "stats"),
        ("2#d6+1", [1, 2], [2, 3], ""),
        ("climb+1d20+first aid", [9], [15], ""),
    ],
)
def test_carried_out(text, faces, totals, label):
    die = ThrownByHand(faces)
    thrown = throw(notation.read(text, READER), die, Rules())
    die.finish()
    assert (thrown.result.totals, thrown.roll.label) == (totals, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3d6 r2", "3d6ro2"),
        ("3d6 e6", "3d6!"),
        ("6d6 t4", "6d6>=4"),
        ("3d6ro<2", "3d6ro<=2"),
        ("6 4d6", "6x 4d6"),
        ("roll 6 4d6", "6x 4d6"),
        ("4d6 d1", "4d6dl1"),
        ("4d6min2", "disagree"),
        ("1d8+2 (1d6 sneak)", "needs + or -"),
        ("2d6^2", "not understood"),
        ("2d6²", "plain digit"),
        ("2d6+1.5", "whole number"),
        ("d20+5>=15", "not understood"),
        ("2d6 with my +1 axe", "sum or of the label"),
        ("2d6 adv", "one d20"),
        ("1d20+swim", "not on the sheet"),
        ("6/(1d4-1)", "zero"),
        ("2d1!", "never stop"),
        ("2d6rr<=6", "never stop"),
        ("21x d6", "20 separate totals"),
        ("20x 11d6", "200 plain dice"),
        ("d6*1000000*1000000", "can come to"),
        ("(" * 21 + "d6" + ")" * 21, "20 brackets"),
        *((pool, "this is a pool") for pool in ("6d10!", "2#4d10 vs 7", "4d10ro1", "climb *2", "climb adv")),
    ],
)
def test_refused_with_the_cause_or_our_spelling(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        notation.read(text, READER)


def test_adding_stops_at_a_hundred_dice():
    thrown = throw(notation.read_sum("2d6! + 1d6!"), lambda sides: sides, Rules())
    assert len(thrown.faces) == 103 and thrown.result.stopped_adding


PIECES = "2d6 d20 4d10 3d8 dF climb + - * / ( ) 3 +2 -1 ! kh1 dl ro1 rr2 r1 e6 >=3 <3 ^ x2 2x adv axe at the"
TYPED = st.lists(
    st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])).map("".join), max_size=6
).map("".join)
DICE_OR_OPERATOR = re.compile(
    r"(?<![a-z])\d*d\d|(?<![\d\w])[-+]\s*\d|[*/^<>=]\s*\d|(?<![a-z])(?:kh|ro|rr|r|e|x)\d|(?<=\s)adv$"
)
BRACKETS_AND_PHRASES = re.compile(r"\(.*\)|(?<=[a-z]) ?\d+[-/]\d+|\d+[-/]\d+ ?(?=[a-z])|the ?adv")


@settings(max_examples=1500)
@given(TYPED, st.sampled_from([notation.read_sum, lambda text: notation.read(text, READER)]))
def test_no_dice_or_operator_slips_into_a_label(text, read):
    with contextlib.suppress(Refusal):
        assert not DICE_OR_OPERATOR.search(BRACKETS_AND_PHRASES.sub(" ", read(text).label))


@settings(max_examples=500)
@given(TYPED)
def test_a_sum_reads_back_from_its_card_and_can_be_thrown_again_from_a_seal(text):
    try:
        roll = notation.read_sum(text)
    except Refusal:
        return
    die = SealedDie("0" * 64, "1", 0)
    thrown = throw(roll, die, Rules())
    check_faces(thrown)
    assert replay(thrown, redraw("0" * 64, [die.draw])) == thrown
    if not any(term.counting for term in roll.terms):
        again = notation.read_sum(arithmetic.notation(roll))
        assert throw(again, ThrownByHand(thrown.faces), Rules()).outcome == thrown.outcome
