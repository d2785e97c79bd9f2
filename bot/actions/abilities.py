"""Setting up an ability from a form's answers, so that nobody has to learn how one is written."""

from collections.abc import Callable

from bot.actions import sheets, who
from bot.actions.throwing import reader_for
from bot.actions.turn import Turn
from core import abilities, marks, notation
from core.phrases import tr
from core.records.party import Character
from core.records.sheets import SheetChange
from core.refusal import Refusal
from core.sheet import SavedRoll
from core.sheet_text import read_sheet
from core.sheet_text.writing import line_of
from core.text import squash


def add(turn: Turn, character_id: int, ability: SavedRoll) -> SheetChange:
    character = who.to_act_as(turn, character_id)
    if any(squash(each.name) == squash(ability.name) for each in character.sheet.rolls):
        raise Refusal(
            tr(
                "{character} has one called “{ability}” already. Give this one another name.",
                character=character.name,
                ability=ability.name,
            )
        )
    return _save(turn, character, ability)


def marked(turn: Turn, character_id: int, mark: int) -> tuple[Character, SavedRoll]:
    """The ability that a button was drawn for, if it is still as it was then."""
    character = who.to_act_as(turn, character_id)
    ability = next((each for each in character.sheet.abilities if marks.of(each) == mark), None)
    if not ability:
        raise Refusal(tr("That ability has changed since. Edit… on the sheet can change it again."))
    return character, ability


def refine(turn: Turn, character_id: int, mark: int, change: Callable[[SavedRoll], SavedRoll]) -> SheetChange:
    character, ability = marked(turn, character_id, mark)
    return _save(turn, character, change(ability))


def _save(turn: Turn, character: Character, ability: SavedRoll) -> SheetChange:
    """It goes through the sheet's own reader, so that the sheet's form can show it and read it again."""
    edit = turn.read(read_sheet, line_of(ability), character.sheet)
    if [each.name for each in edit.rest.rolls] != [ability.name] or edit.rest.notes or edit.traits:
        raise Refusal(tr("I cannot keep that ability. Use only plain words for its name and its condition."))
    change = sheets.edit_sheet(turn, sheets.by_button(turn, character.id), edit)
    if change.merged.doubts:
        raise Refusal(change.merged.doubts[0].cause)
    abilities.check(ability, notation.read(ability.name, reader_for(turn, change.character)), turn.party.game)
    return change
