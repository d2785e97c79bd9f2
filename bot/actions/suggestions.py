"""What is offered while somebody types a roll."""

import re
from collections.abc import Callable
from functools import partial

from bot.actions import banks, calls, odds, who
from bot.actions.rolls import read_for_gm
from bot.actions.throwing import reader_for
from bot.actions.turn import Turn
from core import notation
from core.records.party import Character
from core.records.suggestions import Preview, Suggestion
from core.refusal import Refusal
from core.sheet import Sheet, name_parts
from core.systems import Roll, spent_on, wyrd_due
from core.text import LETTER, fold, matches

_RECENT = 5
_MOST = 15
_LAST_WORD = re.compile(rf"{LETTER}*$")


def rolls(turn: Turn, typed: str, name: str | None, *, for_real: bool = True) -> list[Preview]:
    """The roll as it will be read, then corrections, recent rolls and traits that read well."""
    text = notation.without_preview(typed)
    try:
        character = who.find_controlled(turn, name)
    except Refusal as refusal:
        return [Preview(text, refusal, turn.party.rules)] if text else []
    preview = partial(_preview, turn, partial(_read if for_real else _suppose, turn, character))
    first = [preview(text)] if text else []
    corrections = first[0].reading.spellings if first and isinstance(first[0].reading, Refusal) else ()
    recent = [past for past in turn.store.log.recently_typed(turn.user.id) if matches(text, past)]
    others = [*corrections, *recent[:_RECENT], *_completions(text, character.equipped)]
    if not text and not others:
        others = [turn.party.game.first_roll, "2d6+3"]
    unseen = {
        fold(other): other for other in others if fold(other) != fold(text) and not other.startswith("/")
    }
    previews = map(preview, list(unseen.values())[:_MOST])
    return first + [other for other in previews if not isinstance(other.reading, Refusal)]


def gm_rolls(turn: Turn, typed: str, name: str | None) -> list[Preview]:
    """Suggest a GM's roll. Behind the screen, a roll is nobody's unless a character is named."""
    turn.require_gm()
    if name:
        return rolls(turn, typed, name)
    text = notation.without_preview(typed) or "tweak"
    return [_preview(turn, partial(read_for_gm, turn, None), text)]


def checks(turn: Turn, typed: str) -> list[Suggestion]:
    """The party's skills, for a GM who is calling a check."""
    turn.require_gm()
    sheet = calls.reader_for_many(turn, who.playing(turn)).sheet
    return [Suggestion(text, text) for text in dict.fromkeys([typed, *_completions(typed, sheet)]) if text]


def _read(turn: Turn, character: Character, text: str) -> Roll:
    roll = notation.read(text, reader_for(turn, character))
    wyrd_due(roll, character.sheet)
    if spend := spent_on(roll):
        banks.require(turn, character, spend)
    return roll


def _suppose(turn: Turn, character: Character, text: str) -> Roll:
    return notation.read(text, odds.reader_for_supposing(turn, character))


def _preview(turn: Turn, read: Callable[[str], Roll], text: str) -> Preview:
    try:
        return Preview(text, read(text), turn.party.rules)
    except Refusal as refusal:
        return Preview(text, refusal, turn.party.rules)


def _completions(text: str, sheet: Sheet) -> list[str]:
    """The text with its last word completed to each saved roll, weapon and trait that it begins."""
    stem = _LAST_WORD.sub("", text, count=1)
    begun = fold(text[len(stem) :])
    if "#" in text or not (begun or not text or text.endswith("+")):
        return []
    traits = sorted(sheet.traits, key=lambda trait: trait.kind == "attribute")
    named = [each.name for part in (sheet.rolls, sheet.weapons, traits) for each in part]
    return [
        stem + name.lower()
        for name in named
        if any(fold(each).startswith(begun) for each in (name, name_parts(name)[1]))
    ]
