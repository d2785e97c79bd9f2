"""Conditions, in place of hit points."""

from itertools import count

from bot.actions import who
from bot.actions.turn import Turn
from core import limits
from core.check import Condition
from core.reading import names
from core.records import events
from core.records.log import Entry
from core.records.moves import ConditionMove
from core.records.party import Character
from core.records.sheets import ConditionAdded
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.sheet_text.skills import read_scope
from core.text import fold, matches


def new_condition(turn: Turn, character: Character, name: str, penalty: int, skills: str) -> Condition:
    """Conditions add up, so a second of the same name gets a number."""
    taken = {fold(other.name) for other in character.conditions}
    numbered = (f"{name[: limits.NAME_LENGTH - 3]} {number}" if number > 1 else name for number in count(1))
    free = next(each for each in numbered if fold(each) not in taken)
    return Condition(free, penalty, *turn.read(read_scope, skills, character.sheet.traits))


def add(turn: Turn, whose: str, name: str, penalty: int, skills: str) -> ConditionAdded:
    turn.require_gm()
    character = who.find(turn, whose)
    taken = {fold(other.name): other.name for other in character.conditions}
    condition = new_condition(turn, character, name, penalty, skills)
    entry = turn.log(
        events.Afflicted("condition_added", condition),
        character,
        ConditionMove(character.id, condition, True),
    )
    return ConditionAdded(entry, condition, _touched(turn, character, condition), taken.get(fold(name), ""))


def _touched(turn: Turn, character: Character, condition: Condition) -> tuple[str, ...]:
    sheet, is_paired = character.equipped, turn.party.game.has_contests
    return tuple(
        trait.name
        for trait in sheet.traits
        if condition.touches(
            *sheet.families(trait.name), trait.attribute if is_paired else sheet.tweak_attribute(trait.name)
        )
    ) + tuple(weapon.name for weapon in sheet.weapons if weapon.name in condition.skills)


def clear(turn: Turn, whose: str, name: str | None) -> Entry:
    turn.require_gm()
    character = who.find(turn, whose, asking="who")
    held = character.conditions
    if not held:
        raise Refusal(f"{character.name} has no conditions.")
    found = names.match(name or "", held)
    cleared = found.fits if found.whole else []
    if not cleared and (fold(name) == "all" if name else len(held) == 1):
        cleared = list(held)
    if not cleared:
        offered = [(each.name, each.name) for each in found.fits or held]
        raise names.Question(
            f"Which of {character.name}'s conditions is to be cleared?",
            "name",
            *offered,
            *([("All", "all")] if held[1:] else []),
        )
    moves = (ConditionMove(character.id, condition, False) for condition in cleared)
    return turn.log(
        events.Relieved("condition_cleared", tuple(each.name for each in cleared)), character, *moves
    )


def suggest(turn: Turn, typed: str, whose: str | None) -> list[Suggestion]:
    turn.require_gm()
    held = [condition.name for condition in who.find(turn, whose).conditions]
    return [Suggestion(name, name) for name in held + ["all"] * (len(held) > 1) if matches(typed, name)]
