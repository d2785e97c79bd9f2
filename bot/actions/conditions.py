"""Conditions, in place of hit points."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from bot.actions import who
from bot.actions.turn import Turn
from core import limits
from core.check import Condition
from core.phrases import tr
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
    scope = turn.read(read_scope, skills, character.sheet.traits)
    return _named_apart(Condition(name, penalty, *scope), character.conditions)


def _named_apart(condition: Condition, others: Iterable[Condition]) -> Condition:
    """Conditions add up, so a second of the same name gets a number."""
    taken, name = {fold(other.name) for other in others}, condition.name
    numbered = (f"{name[: limits.NAME_LENGTH - 3]} {number}" if number > 1 else name for number in count(1))
    return replace(condition, name=next(each for each in numbered if fold(each) not in taken))


def renewing(turn: Turn, character: Character, condition: Condition) -> list[ConditionMove]:
    """The moves that give a condition in place of the same one from before. The table sees it given."""
    earlier = [each for each in character.conditions if each.is_renewed_by(condition)][:1]
    given = _named_apart(condition, (each for each in character.conditions if each not in earlier))
    fight, fighter = turn.fight, turn.fighter(character.id)
    if fight and fighter and given.name in fighter.secrets:
        secrets = tuple(each for each in fighter.secrets if each != given.name)
        turn.store.fights.save(fight.with_fighter(replace(fighter, secrets=secrets)))
    return [
        *(ConditionMove(character.id, each, False) for each in earlier),
        ConditionMove(character.id, given, True),
    ]


def end_with_the_scene(turn: Turn, *, everywhere: bool = False) -> None:
    """End what an ability gave for some rounds, where there was no fight to count them."""
    holders = turn.store.characters.with_a_condition_for_the_scene()
    for character in (who.whole(turn, each) for each in holders if everywhere or turn.is_here(each)):
        for condition in (each for each in character.conditions if each.lasts == "scene"):
            turn.log(
                events.RanOut("ran_out", condition.name),
                character,
                ConditionMove(character.id, condition, False),
            )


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
        raise Refusal(tr("{name} has no conditions.", name=character.name))
    found = names.match(name or "", held)
    cleared = found.fits if found.whole else []
    if not cleared and (fold(name) in ("all", fold(tr("All"))) if name else len(held) == 1):
        cleared = list(held)
    if not cleared:
        offered = [(each.shown_name, each.name) for each in found.fits or held]
        raise names.Question(
            tr("Which of {name}'s conditions is to be cleared?", name=character.name),
            "name",
            *offered,
            *([(tr("All"), "all")] if held[1:] else []),
        )
    moves = (ConditionMove(character.id, condition, False) for condition in cleared)
    return turn.log(
        events.Relieved("condition_cleared", tuple(each.name for each in cleared)), character, *moves
    )


def suggest(turn: Turn, typed: str, whose: str | None) -> list[Suggestion]:
    turn.require_gm()
    held = [condition.name for condition in who.find(turn, whose).conditions]
    return [Suggestion(name, name) for name in held + ["all"] * (len(held) > 1) if matches(typed, name)]
