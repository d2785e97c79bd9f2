"""Typing a roll: text in, and a roll or a refusal out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from core.bank import Bank
from core.notation import plain
from core.notation.fitting import fit, missing_traits
from core.notation.reader import Reader
from core.notation.tokens import Line, without_preview
from core.notation.tweak import read_tweak
from core.notation.victory import names_attribute_and_skill, read_victory
from core.notation.waivers import take_waivers
from core.plain import PlainRoll
from core.refusal import Refusal
from core.tweak import TweakRoll
from core.victory import VictoryRoll

__all__ = [
    "Reader",
    "fit",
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

Notation = Literal["tweak", "victory", "plain"]


def read(text: str, reader: Reader, *, spending: bool = True) -> TweakRoll | VictoryRoll | PlainRoll:
    """A roll ready to throw. Any spelling that a refusal offers is one that would work."""
    try:
        return _read(text, reader, spending)
    except Refusal as refusal:
        raise Refusal(refusal.cause, *_working(refusal.spellings, reader, _CORRECTIONS)) from None


def _working(spellings: Sequence[str], reader: Reader, corrections: int) -> list[str]:
    """Those that read well or, failing any, their own corrections."""
    working: list[str] = []
    further: list[str] = []
    for spelling in dict.fromkeys(spellings):
        try:
            if not spelling.startswith("/"):
                _read(spelling, reader, spending=True)
            working.append(spelling)
        except Refusal as refusal:
            further += refusal.spellings
    return working or (_working(further[:2], reader, corrections - 1) if corrections else [])


def _read(text: str, reader: Reader, spending: bool) -> TweakRoll | VictoryRoll | PlainRoll:
    match roll := parse(text, reader):
        case TweakRoll():
            if roll.skill.from_sheet and not reader.sheet:
                name = roll.skill.name
                raise Refusal(
                    f"There is no sheet to take {name} from. Type its ranks, or keep them with /sheet set.",
                    re.sub(re.escape(name), r"\g<0> 4", without_preview(text), count=1, flags=re.I),
                )
            return fit(roll if spending else replace(roll, spend=Bank()), reader.sheet, reader.conditions)
        case VictoryRoll():
            return fit(roll, reader.sheet, reader.conditions)
        case _:
            return roll


def read_sum(text: str) -> PlainRoll:
    """Plain dice, whatever they look like."""
    return plain.read_plain(Line(text))


def read_contest_roll(text: str, reader: Reader) -> VictoryRoll:
    if reader.system == "tweak":
        raise Refusal(
            "The tweak system has no contests: each blow or dodge is an ordinary roll. "
            "A GM can call a check.",
            "/gm call check:dodge vs 7",
        )
    roll = read(text, replace(reader, system="victory"))
    if not isinstance(roll, VictoryRoll):
        raise Refusal(f"A contest takes victory rolls, and “{text}” is not one.", "dex+shoot", "6+5")
    return roll


def read_for_odds(
    text: str, against: str | None, reader: Reader, opponent: Reader
) -> tuple[TweakRoll | VictoryRoll, VictoryRoll | None]:
    if against:
        attack = read_contest_roll(text, reader)
        if not opponent.sheet and not any(map(str.isdigit, against)):
            raise Refusal("No sheet is read for the defence, so type its numbers.", "7+6", "dex 7 dodge 6")
        return attack, read_contest_roll(against, opponent)
    roll = read(text, reader)
    if isinstance(roll, PlainRoll):
        raise Refusal("Odds are for tweak and victory rolls, not plain dice.", "4d10 vs 7", "dex 6 shoot 5")
    return roll, None


def parse(text: str, reader: Reader) -> TweakRoll | VictoryRoll | PlainRoll:
    """A roll as typed, before any character's values and conditions are put in."""
    line = Line(text, reader.sheet)
    notation = _by_dice(line, reader) or reader.system or _by_words(line, reader)
    if notation == "plain":
        return plain.read_plain(line)
    practice = line.take_flag("practice", "practise")
    ignoring = take_waivers(line, reader.conditions)
    roll = read_tweak(line, reader) if notation == "tweak" else read_victory(line, reader)
    if practice and isinstance(roll, TweakRoll) and roll.spend:
        raise Refusal(
            "A practice roll leaves the bank alone. To try more dice or a bonus, type them in.",
            "5d10+1 practice",
        )
    return replace(roll, practice=practice, ignoring=ignoring, label=line.label())


def _by_dice(line: Line, reader: Reader) -> Notation | None:
    """Typed dice speak for themselves, at any table."""
    dice = line.free("dice")
    if not dice:
        return None
    kinds = {0 if plain.keeps(token) else plain.sides(token) for token in dice}
    if kinds == {10}:
        return "tweak"
    if kinds == {10, 20} and line.free("target", "spend", "need"):
        raise Refusal("The d20 tweak is rolled for you. Type only the d10s.", "4d10 vs 7")
    if kinds != {20}:
        return "plain"
    sign, count = dice[0].parts[:2]
    if line.free("goal"):
        return "victory"
    if reader.system == "victory" and sign and dice[0] is not line.tokens[0]:
        typed = line.typed(dice[0])
        raise Refusal(
            f"“{typed}” could be extra dice or part of a sum.",
            line.respelled(dice[0], f"{sign}{count or 1}d"),
            "/dice",
        )
    several = int(count or 1) > 1
    if reader.system == "victory" and len(dice) == 1 and not sign:
        is_sum = not several and (bool(line.free("signed")) or not count)
        return "victory" if line.free("target") or not is_sum else "plain"
    if several and (targets := line.free("target")):
        raise Refusal(
            "d20s with a target could be a victory roll or a sum.",
            line.respelled(targets[0], f"gn {targets[0].number}"),
            f"/dice {count}d20",
        )
    return "plain"


def _by_words(line: Line, reader: Reader) -> Notation:
    """Before a party has chosen its system."""
    if any(token.text in ("pure", "unskilled") for token in line.tokens):
        return "victory"
    for number in line.free("number"):
        signed = number.next_free("signed")
        if signed and signed.number >= 0 and not number.follows_free("word"):
            raise Refusal(
                f"“{line.typed(number, signed)}” could be a victory roll or a tweak roll. "
                "Choose the party's system with /party start, or spell it out.",
                f"dex {number.number} shoot {signed.number}",
                f"{number.number}d10+{signed.number}",
            )
    return "victory" if names_attribute_and_skill(Line(line.source, reader.sheet), reader.sheet) else "tweak"
