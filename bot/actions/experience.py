"""Giving experience, and spending it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.actions import counting, who
from bot.actions.turn import Turn, found
from core import growth, marks, tracks
from core.phrases import tr
from core.records import events
from core.records.campaign import Prospects
from core.records.log import Entry
from core.records.moves import Training
from core.records.party import Character, Listed
from core.refusal import Refusal
from core.sheet import TRACKS, Trait
from core.sheet_text import read_sheet

_LISTED = 50
# For a new skill that the game does not pair with any.
_USUAL_ATTRIBUTE = "Wits"


class NaturalSkill(Refusal):
    """A skill that is not sold, since it is among the starting values."""

    def __init__(self, name: str) -> None:
        super().__init__(
            tr(
                "{name} is a natural skill. Every character starts with 3 ranks of it, for no experience.",
                name=name,
            )
        )


def give(turn: Turn, named: str | None, amount: int, reason: str) -> Entry:
    """Give experience. A negative amount takes, though never more than is unspent."""
    turn.require_gm()
    turn.require_a_table()
    if named and not who.means_everyone(named):
        characters: Sequence[Listed] = who.find_several(turn, named)
    else:
        characters = [
            each
            for each in turn.store.characters.of_players()
            if each.has_sheet and (turn.is_here(each) or not turn.group)
        ]
    if not (amount and characters) or any(each.is_npc for each in characters):
        raise Refusal(tr("Experience takes an amount, and players' characters to give it to."))
    unspent = turn.store.characters.experience()
    if short := next((each for each in characters if unspent[each.id] + amount < 0), None):
        raise Refusal(
            tr(
                "{name} has only {experience:,} unspent experience. Nothing was taken.",
                name=short.name,
                experience=unspent[short.id],
            )
        )
    moves = (Training(each.id, amount) for each in characters)
    return turn.log(events.Declared("experience", reason), None if characters[1:] else characters[0], *moves)


def can_afford_something(turn: Turn, character: Character) -> bool:
    steps = growth.affordable(character.sheet, character.experience, turn.party.game, turn.party.rules)
    return character.experience >= turn.party.rules.skill_cost or next(steps, None) is not None


def prospects(turn: Turn, character_id: int) -> Prospects:
    character, game, rules = who.to_act_as(turn, character_id), turn.party.game, turn.party.rules
    steps = islice(growth.affordable(character.sheet, character.experience, game, rules), _LISTED)
    raises = tuple(growth.with_its_rolls(each, character.equipped, game, rules) for each in steps)
    return Prospects(character, game, rules, raises, marks.of(_priced(turn, character)))


def improve(turn: Turn, character_id: int, mark: int, name: str, *, is_new: bool) -> Entry:
    turn.require_a_table()
    character = who.to_act_as(turn, character_id)
    if not marks.fits(mark, _priced(turn, character)):
        raise Refusal(
            tr(
                "The sheet or the costs have changed since Improve was opened, so nothing was spent. "
                "Open it again."
            )
        )
    trait = _new_skill(turn, character, name) if is_new else found(character.sheet.get(name))
    if growth.is_free(trait, turn.party.game):
        raise NaturalSkill(trait.name)
    cost = growth.cost_of(trait, turn.party.game, turn.party.rules)
    if cost > character.experience:
        raise Refusal(
            tr(
                "That costs {cost} experience, and {name} has {experience}. Nothing was spent.",
                cost=cost,
                name=character.name,
                experience=character.experience,
            )
        )
    moves = counting.sheet_moves(character, growth.raised(character.sheet, trait, turn.party.game))
    event = events.Improved("improved", trait.name, trait.value + 1)
    return turn.log(event, character, *moves, Training(character.id, -cost))


def _priced(turn: Turn, character: Character) -> tuple[object, ...]:
    """All that the prices on an Improve card depend on."""
    traits, rules = tracks.uncounted(character.sheet).traits, turn.party.rules
    return traits, turn.party.system, rules.skill_cost, rules.attribute_cost


def _new_skill(turn: Turn, character: Character, name: str) -> Trait:
    """It has to be a name that a sheet would read as one skill."""
    edit = turn.read(read_sheet, f"{name} 1")
    if (
        len(edit.traits) != 1
        or edit.rest.notes
        or edit.traits[0].value != 1
        or not name.rstrip(")")[-1:].isalpha()
    ):
        raise Refusal(
            tr("“{name}” is not one skill's name. Type the name alone, with no number.", name=name), "Ride"
        )
    skill = edit.traits[0]
    if (own := character.sheet.get(skill.name)) and own.value:
        raise Refusal(tr("The sheet has {name} already. Choose it from the list.", name=own.name))
    if turn.party.game.has_attributes and (skill.kind == "attribute" or skill.key in TRACKS):
        raise Refusal(tr("{name} is not a skill. Ask your GM about it.", name=skill.name))
    if turn.party.game.has_attributes and not skill.attribute:
        skill = replace(skill, paired_with=_USUAL_ATTRIBUTE)
    return replace(skill, value=0)
