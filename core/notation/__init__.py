"""Typing a roll: text in, and a roll or a refusal out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypeVar, assert_never

from core.bank import Bank
from core.notation import operators, plain, shorthand, words
from core.notation.fitting import fit, missing_traits, wounds
from core.notation.line import Line
from core.notation.previews import without_preview
from core.notation.reader import Reader
from core.notation.tokens import Goal, Need, Number, Plus, Signed, Spend, Target, Word
from core.notation.tweak import read_tweak
from core.notation.victory import names_attribute_and_skill, read_victory
from core.notation.waivers import take_invocations, take_waivers
from core.phrases import tr
from core.plain import PlainRoll
from core.refusal import Refusal
from core.sheet import Sheet
from core.tweak import TweakRoll
from core.victory import VictoryRoll

__all__ = [
    "Reader",
    "fit",
    "fit_any",
    "missing_traits",
    "parse",
    "read",
    "read_contest_roll",
    "read_for_odds",
    "read_sum",
    "without_preview",
]

# How many slips in one roll a suggested spelling mends, beyond the first.
_CORRECTIONS = 2

T = TypeVar("T")
Notation = Literal["tweak", "victory", "plain"]


def read(text: str, reader: Reader, *, spending: bool = True) -> TweakRoll | VictoryRoll | PlainRoll:
    """A roll ready to throw. Any spelling that a refusal offers is one that would work."""
    return _offering_what_works(lambda typed: _read(typed, reader, spending or typed != text), text)


def _offering_what_works(reading: Callable[[str], T], text: str) -> T:
    try:
        return reading(text)
    except Refusal as refusal:
        raise Refusal(refusal.cause, *_working(refusal.spellings, reading, _CORRECTIONS)) from None


def _working(spellings: Sequence[str], reading: Callable[[str], object], corrections: int) -> list[str]:
    """Those that read well or, failing any, their own corrections."""
    working: list[str] = []
    further: list[str] = []
    for spelling in dict.fromkeys(spellings):
        try:
            if not spelling.startswith("/"):
                reading(spelling)
            working.append(spelling)
        except Refusal as refusal:
            further += refusal.spellings
    return working or (_working(further[:2], reading, corrections - 1) if corrections else [])


# A roll is read as it is typed, again when it is sent, and again for each Again.
@lru_cache(maxsize=128)
def _read(text: str, reader: Reader, spending: bool) -> TweakRoll | VictoryRoll | PlainRoll:
    roll = parse(text, reader)
    if isinstance(roll, TweakRoll) and roll.skill.from_sheet and not reader.sheet:
        name = roll.skill.name
        raise Refusal(
            tr(
                "There is no sheet to take {name} from. Type its ranks, or keep them with /sheet set.",
                name=name,
            ),
            re.sub(re.escape(name), r"\g<0> 4", without_preview(text), count=1, flags=re.I),
        )
    if isinstance(roll, TweakRoll) and not spending:
        roll = replace(roll, spend=Bank())
    return roll if isinstance(roll, PlainRoll) else fit_any(roll, reader)


def fit_any(roll: TweakRoll | VictoryRoll, reader: Reader) -> TweakRoll | VictoryRoll:
    match roll:
        case TweakRoll():
            return fit(roll, reader.sheet, reader.conditions)
        case VictoryRoll():
            return fit(
                roll, reader.sheet.unhurt() if reader.system == "tweak" else reader.sheet, reader.conditions
            )
        case _:
            assert_never(roll)


def read_sum(text: str, sheet: Sheet = Sheet()) -> PlainRoll:
    """Plain dice, whatever they look like."""
    return _offering_what_works(lambda typed: plain.read_plain(typed, sheet), text)


def read_contest_roll(text: str, reader: Reader) -> VictoryRoll:
    if reader.system == "tweak":
        raise Refusal(
            tr(
                "The tweak system has no contests: each blow or dodge is an ordinary roll. "
                "A GM can call a check."
            ),
            "/gm call check:dodge vs 7",
        )
    roll = read(text, replace(reader, system="victory"))
    if not isinstance(roll, VictoryRoll):
        raise Refusal(
            tr("A contest takes victory rolls, and “{text}” is not one.", text=text), "dex+shoot", "6+5"
        )
    return roll


def read_for_odds(
    text: str, against: str | None, reader: Reader, opponent: Reader
) -> tuple[TweakRoll | VictoryRoll, VictoryRoll | None]:
    if against:
        attack = read_contest_roll(text, reader)
        if not opponent.sheet and not any(map(str.isdigit, against)):
            raise Refusal(
                tr("No sheet is read for the defence, so type its numbers."), "7+6", "dex 7 dodge 6"
            )
        return attack, read_contest_roll(against, opponent)
    roll = read(text, reader)
    if isinstance(roll, PlainRoll):
        raise Refusal(
            tr("Odds are for tweak and victory rolls, not plain dice."), "4d10 vs 7", "dex 6 shoot 5"
        )
    return roll, None


def parse(text: str, reader: Reader) -> TweakRoll | VictoryRoll | PlainRoll:
    """A roll as typed, before any character's values and conditions are put in."""
    longhand = shorthand.spelled_out(text, reader.sheet)
    line = longhand.line
    notation = _by_dice(line, reader) or reader.system or _by_words(longhand, reader)
    if notation == "plain":
        summed = plain.read_plain(
            f"{line.source} # {line.marked_label}" if longhand.saved_as else text, reader.sheet
        )
        return replace(summed, label=summed.label or longhand.saved_as)
    operators.refuse_on_a_pool(line)
    practice = line.take_flag("practice", "practise")
    ignoring = take_waivers(line, (*reader.conditions, *wounds(reader.sheet), *reader.sheet.boons))
    invoking = take_invocations(line, reader.sheet)
    roll = read_tweak(line, reader) if notation == "tweak" else read_victory(line, reader)
    if practice and isinstance(roll, TweakRoll) and roll.spend:
        raise Refusal(
            tr("A practice roll leaves the bank alone. To try more dice or a bonus, type them in."),
            "5d10+1 practice",
        )
    return replace(
        roll,
        practice=practice,
        ignoring=ignoring,
        invoking=invoking,
        weapon=longhand.weapon,
        saved_as=longhand.saved_as,
        label=line.label(),
    )


def _by_dice(line: Line, reader: Reader) -> Notation | None:
    """Typed dice speak for themselves, at any table."""
    dice = words.pools_in(line)
    if not dice:
        return None
    kinds = {0 if operators.keeps(line, token) else token.sides for token in dice}
    if kinds == {10}:
        return "tweak"
    if kinds == {10, 20} and line.free(Target, Spend, Need):
        raise Refusal(tr("The d20 tweak is rolled for you. Type only the d10s."), "4d10 vs 7")
    if kinds != {20}:
        return "plain"
    sign, count = dice[0].sign, dice[0].parts["count"]
    if line.free(Goal):
        return "victory"
    if reader.system == "victory" and sign and dice[0] is not line.tokens[0]:
        typed = line.typed(dice[0])
        raise Refusal(
            tr("“{typed}” could be extra dice or part of a sum.", typed=typed),
            line.respelled(dice[0], f"{sign}{count or 1}d"),
            "/dice",
        )
    several = int(count or 1) > 1
    if reader.system == "victory" and len(dice) == 1 and not sign:
        is_sum = not several and (bool(line.free(Signed, Plus)) or not count or operators.any_in(line))
        return "victory" if line.free(Target) or not is_sum else "plain"
    if several and (targets := line.free(Target)):
        raise Refusal(
            tr("d20s with a target could be a victory roll or a sum."),
            line.respelled(targets[0], f"gn {targets[0].number}"),
            f"/dice {count}d20",
        )
    return "plain"


def _by_words(longhand: shorthand.Longhand, reader: Reader) -> Notation:
    """Before a party has chosen its system."""
    line = longhand.line
    if longhand.weapon and not line.free(Target) and reader.sheet.get("Dexterity"):
        return "victory"
    if any(token.text in ("pure", "unskilled") for token in line.tokens):
        return "victory"
    for number in line.free(Number):
        signed = number.next_free(Signed)
        if signed and signed.number >= 0 and not number.follows_free(Word):
            raise Refusal(
                tr(
                    "“{typed}” could be a victory roll or a tweak roll. "
                    "Choose the party's system with /party start, or spell it out.",
                    typed=line.typed(number, signed),
                ),
                f"dex {number.number} shoot {signed.number}",
                f"{number.number}d10+{signed.number}",
            )
    return "victory" if names_attribute_and_skill(Line(line.source, reader.sheet), reader.sheet) else "tweak"
