"""Conditions, in place of hit points."""

import re
from dataclasses import replace

from bot.actions import who
from bot.actions.turn import Turn
from core import limits
from core.check import Condition
from core.log import Entry
from core.refusal import Refusal
from core.reports import Suggestion
from core.sheet import Sheet
from core.text import capitalised, fold, matches, mistaken_for, squash


def add(turn: Turn, whose: str, name: str, penalty: int, skills: str) -> Entry:
    """A condition of the same name is replaced."""
    turn.require_gm()
    character = who.find(turn, whose)
    condition = Condition(name, penalty, _skills(skills, character.sheet))
    others = tuple(other for other in character.conditions if fold(other.name) != fold(name))
    limits.at_most(len(others) + 1, limits.CONDITIONS, "conditions a character")
    turn.store.characters.save(replace(character, conditions=(*others, condition)))
    return turn.log("condition_added", character, str(condition))


def clear(turn: Turn, whose: str, name: str | None) -> Entry:
    turn.require_gm()
    character = who.find(turn, whose)
    held = character.conditions
    if not held:
        raise Refusal(f"{character.name} has no conditions.")
    cleared = [condition for condition in held if name and fold(condition.name) == fold(name)]
    if not cleared and (fold(name) == "all" if name else len(held) == 1):
        cleared = list(held)
    if not cleared:
        raise Refusal(
            f"Name the condition to clear. {character.name} has: {', '.join(c.name for c in held)}.",
            f"name:{held[0].name}",
            "name:all",
        )
    turn.store.characters.save(replace(character, conditions=tuple(c for c in held if c not in cleared)))
    return turn.log("condition_cleared", character, ", ".join(condition.name for condition in cleared))


def suggest(turn: Turn, typed: str, whose: str | None) -> list[Suggestion]:
    turn.require_gm()
    names = [condition.name for condition in who.find(turn, whose).conditions]
    return [Suggestion(name, name) for name in names + ["all"] * (len(names) > 1) if matches(typed, name)]


def _skills(text: str, sheet: Sheet) -> tuple[str, ...]:
    if fold(text) in ("all", "everything"):
        return ()
    names = []
    for part in filter(squash, (part.strip() for part in re.split(r"[,;/&+]|\band\b", text))):
        # `climb swim` is two skills when the sheet knows one of them.
        several = not sheet.get(part) and any(sheet.get(word) for word in part.split())
        names += [_skill(name, sheet) for name in (part.split() if several else [part])]
    limits.at_most(len(names), limits.CONDITION_SKILLS, "skills a condition")
    return tuple(dict.fromkeys(names))


def _skill(name: str, sheet: Sheet) -> str:
    """A skill that is not on the sheet is allowed: it can still be rolled unskilled."""
    limits.at_most(len(name), limits.NAME_LENGTH, "characters a trait's name")
    exact = sheet.get(name)
    fits = [exact] if exact else [trait for trait in sheet.traits if trait.key.startswith(squash(name))]
    if len(fits) > 1:
        raise Refusal(f"“{name}” could be {' or '.join(fit.name for fit in fits[:5])}.", fits[0].name)
    if not fits and (meant := mistaken_for(squash(name), [trait.key for trait in sheet.traits])):
        raise Refusal(f"“{name}” is not on the sheet, but something like it is.", meant)
    return fits[0].name if fits else capitalised(name)
