import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards import arithmetic, throws
from bot.cards.markup import MARKDOWN
from bot.store.log import Log
from core import notation
from core.check import Condition
from core.notation import Reader
from core.records import events
from core.records.log import Entry
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text import read_sheet
from core.throw import throw
from tests.support.dice import ScriptedDie

SHEET = Sheet().with_traits(
    read_sheet("dex 6, wits 6, per 5, shoot 5, climb 4, sneak 3, first aid 2, theology 1, Épée 3").traits
)
HURT = (Condition("Hurt shoulder", 2, ("Shoot", "First aid")),)


def read(text, system):
    return notation.read(text, Reader(system, sheet=SHEET, conditions=HURT))


@pytest.mark.parametrize(
    ("text", "reading", "label"),
    [
        ("4", "4d10 vs 6", ""),
        ("d10", "1d10 vs 6", ""),
        ("climb 4", "4d10 vs 6", ""),
        ("cl +2 tn 7", "4d10+2 vs 7", ""),
        ("climb +1d target 7", "5d10 vs 7", ""),
        ("dc 7 need 3 climb", "4d10 vs 7 need 3", ""),
        ("6d10−2 ≥7", "6d10−2 vs 7", ""),
        ("ＣＬＩＭＢ\u00a0ｖｓ．\u2009７", "4d10 vs 7", ""),
        ("٤d10, vs: ٧!", "4d10 vs 7", ""),
        ("epee vs 7+3", "3d10 vs 10", ""),
        ("climb vs 7 +1 speed +1 rain", "4d10 vs 9", ""),
        ("climb spend 1 die 2 points", "5d10+2 vs 6", ""),
        ("climb the cliff vs 7", "4d10 vs 7", "the cliff"),
        ("4d10 vs 7 dodging 2 guards", "4d10 vs 7", "dodging 2 guards"),
        ("3 # vs 9 spend 2d", "3d10 vs 6", "vs 9 spend 2d"),
        ("climb vs 7 → 9d10 vs 2 · 99%", "4d10 vs 7", ""),
        ("climb → 4d10 vs 6 · 94% vs 7", "4d10 vs 7", ""),
        ("climb vs 7 → 4d10 vs 7 · 87%+1", "4d10 vs 8", ""),
        ("climb # up → 4d10 vs 6 · >99% vs 7", "4d10 vs 7", "up"),
        ("2d6+3 → 2d6 + 3 · plain dice + 2", "2d6 + 5", ""),
        ("climb # here → there", "4d10 vs 6", "here → there"),
        ("climb vs 7 spending a point", "4d10+1 vs 7", ""),
        ("climb at 1/2 speed", "4d10 vs 6", "at 1/2 speed"),
        ("4d10 vs 7 pressing the advantage!", "4d10 vs 7", "pressing the advantage!"),
        ("4d10 [2d6 if it falls]", "4d10 vs 6", "[2d6 if it falls]"),
        ("4w10 vs 7", "4d10 vs 7", ""),
        ("4d10dl", "4d10dl1", ""),
        ("first aid", "2d10 vs 8", ""),
        ("first aid ignore shoulder", "2d10 vs 6", ""),
        ("per", "5d10 vs 6", ""),
        ("swim", "1d10 vs 6", ""),
        ("5d20 gn 11", "5d20 gn 11 vp 8", ""),
        ("d20+5", "1d20 + 5", ""),
        ("4d6 keep 3", "4d6kh3", ""),
        ("climb target number 8 needing 2", "4d10 vs 8 need 2", ""),
        ("climb tn of 8 spend a die and two points", "5d10+2 vs 8", ""),
        ("first aid ignoring shoulder", "2d10 vs 6", ""),
        ("climb ignoring the pain", "4d10 vs 6", "ignoring the pain"),
        ("3d10 vs 7 I shoot the rope", "3d10 vs 9", "I shoot the rope"),
        ("sho 3d10", "3d10 vs 8", ""),
        ("shoot vs 7 -1 point blank", "5d10 vs 8", ""),
    ],
)
def test_at_a_tweak_table(text, reading, label):
    roll = read(text, "tweak")
    assert (arithmetic.notation(roll), roll.label) == (reading, label)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("dex+sneak", "3d20 gn 9 vp 7"),
        ("sneak dex", "3d20 gn 9 vp 7"),
        ("sneak", "3d20 gn 9 vp 7"),
        ("dex and sneak", "3d20 gn 9 vp 7"),
        ("sneak with per", "3d20 gn 8 vp 6"),
        ("sneak with the others", "3d20 gn 9 vp 7"),
        ("shoot", "5d20 gn 9 vp 6"),
        ("shoot ignore hurt –2 dark", "5d20 gn 9 vp 6"),
        ("6+5-2", "5d20 gn 9 vp 6"),
        ("wits+knavery", "1d20 gn 6 vp 3"),
        ("6+0", "1d20 gn 6 vp 3"),
        ("wits", "2d20 gn 6 vp 5"),
        ("pure 6", "2d20 gn 6 vp 5"),
        ("5d20 goal 11 vp 9", "5d20 gn 11 vp 9"),
        ("5d20 vs 11", "5d20 gn 11 vp 8"),
        ("12+7 +1vp", "7d20 gn 19 vp 14"),
        ("12+7 cap 14 +1d", "8d20 gn 19 vp 14"),
        ("pure 6 +5vp", "2d20 gn 6 vp 6"),
        ("4d10", "4d10 vs 6"),
    ],
)
def test_at_a_victory_table(text, reading):
    assert arithmetic.notation(read(text, "victory")) == reading


@pytest.mark.parametrize(
    ("text", "system"),
    [
        ("dex+shoot", "victory"),
        ("pure 6", "victory"),
        ("wits unskilled", "victory"),
        ("climb", "tweak"),
        ("per", "tweak"),
        ("2d6+3", "plain"),
    ],
)
def test_before_a_system_is_chosen(text, system):
    assert read(text, None).system == system


@pytest.mark.parametrize(
    ("system", "text", "spelling"),
    [
        ("tweak", "climb spnd 2d", "climb spend 2d"),
        ("tweak", "clmb vs 7", "climb vs 7"),
        ("tweak", "s", "sneak"),
        ("tweak", "climb 7", "climb vs 7"),
        ("tweak", "climb vs 7 vs 8", "climb vs 7"),
        ("tweak", "climb vs 7 +2", "climb+2 vs 7"),
        ("victory", "wits knavery", "wits+knavery"),
        ("victory", "5d20", "5d20 gn 11"),
        (None, "6+5", "6d10+5"),
        ("tweak", "clmb spnd 2d", "climb spend 2d"),
        ("tweak", "climbing vs 7", "climb vs 7"),
        ("tweak", "climb vs 7 +1 point", "climb vs 7 spend 1p"),
        ("tweak", "climb +1 bonus die", "climb spend 1d"),
        ("tweak", "climb spend 1d p2", "4d10 spend 1d 2p"),
        ("tweak", "climb +1d vs 7 +2", "climb+2 +1d vs 7"),
        ("tweak", "climb 4 dice", "climb 4d10"),
        ("tweak", "climb 10 feet vs 7", "climb vs 7 # 10 feet"),
        ("tweak", "4d10 beat 7", "4d10 vs 7"),
        ("tweak", "climb plus 2 vs 7", "climb + 2 vs 7"),
        ("tweak", "2d6 x 3", "2d6*3"),
        ("tweak", "climb using a point", "climb spend 1p"),
        ("tweak", "climb → vs 7", "climb vs 7"),
        ("victory", "dex+shooting", "dex+shoot"),
        ("victory", "wits to sneak", "wits + sneak"),
        ("victory", "dex 6 + 5", "dex 6 skill 5"),
        ("victory", "6 dex + 5 shoot", "dex 6 shoot 5"),
        ("victory", "shoot +1d20", "shoot +1d"),
        ("victory", "shoot minus 2", "shoot - 2"),
        ("victory", "attack 6+5", "6+5 # attack"),
    ],
)
def test_a_doubtful_roll_is_refused_with_spellings_that_work(system, text, spelling):
    with pytest.raises(Refusal) as refused:
        read(text, system)
    assert spelling in refused.value.spellings
    for offered in refused.value.spellings:
        assert offered.startswith("/") or read(offered, system)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 " + "x" * 299, "300"),
        ("31d10", "30"),
        ("climb spend 27d", "30"),
        ("3 vs 100", "99"),
        ("201d6", "200"),
        ("d1001", "1,000"),
        ("3 crit 5 fail 5", "overlap"),
        ("3 vs 13 spend 2p", "cannot succeed"),
    ],
)
def test_limits_are_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, "tweak")


PIECES = """4 0 7 99 d10 3d10 5d20 2d6 d% kh + - +2 -1 +1d +1vp vs gn vp cap nocap need crit fail spend
2d 1p climb dex shoot wits first aid pure unskilled ignore shoulder practice the # → , é 🎲"""
ROLL_LIKE = st.lists(
    st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])).map("".join), max_size=7
).map("".join)


@settings(max_examples=1500)
@given(st.one_of(ROLL_LIKE, st.text(max_size=40)), st.sampled_from([None, "tweak", "victory"]))
def test_any_text_gives_a_refusal_or_a_roll_that_can_be_shown_and_stored(text, system):
    with contextlib.suppress(Refusal):
        reader = Reader(system, sheet=SHEET, conditions=HURT)
        thrown = throw(notation.read(text, reader), ScriptedDie(), reader.rules)
        assert throws.faces(thrown, MARKDOWN) and arithmetic.in_full(thrown.roll, MARKDOWN)
        entry = Entry(
            id=1, at=0, channel_id="1", event=events.Rolled(kind="roll", throw=thrown, outcome=thrown.outcome)
        )
        assert Log.codec.record(Log.codec.adapter.dump_json(entry, exclude_defaults=True)) == entry
