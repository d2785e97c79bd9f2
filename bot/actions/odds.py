"""Asking for a roll's odds. They can be worked backward, so only a GM's read an NPC's sheet."""

import re
from dataclasses import replace

from bot.actions import banks, who
from bot.actions.fights import board
from bot.actions.throwing import reader_for
from bot.actions.turn import Turn
from core import abilities, combat, notation
from core.odds import Harm, Question
from core.phrases import tr
from core.reading import names
from core.records.party import Character
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text import merge, read_sheet
from core.text import fold
from core.victory import VictoryRoll

_SHAREABLE = 20
_WORN = re.compile(r"[,;]?\s*\b(?=(?:armou?r|shield|vitality|end|endurance)\b)", re.I)


def reader_for_supposing(turn: Turn, character: Character) -> notation.Reader:
    """A reader for odds, where anyone may ask what wider criticals would do."""
    return replace(reader_for(turn, character), may_widen_criticals=True)


def ask(turn: Turn, text: str, against: str | None, whose: str | None) -> Question:
    character = who.find_controlled(turn, whose) if whose else who.own_if_any(turn)
    reader = reader_for_supposing(turn, character)
    defender, defence, worn = _defender(turn, against) if against else (None, None, Sheet())
    roll, opposing = notation.read_for_odds(text, defence, reader, reader_for(turn, defender))
    harm = None
    if opposing and isinstance(roll, VictoryRoll):
        fighter = turn.fighter(character.id)
        roll, arms = abilities.armed(
            roll, reader, combat.in_hand(character.equipped, fighter.weapon if fighter else "")
        )
        if combat.is_attack(roll):
            roll = combat.with_edges(roll, character.conditions, "attack")
            opposing = combat.with_edges(opposing, defender.conditions if defender else (), "defence")
        if strike := combat.strike(roll, arms):
            harm = Harm(combat.against(strike, worn), worn.vitality.left if worn.vitality else None)
        elif worn != Sheet() and not defender:
            raise Refusal(tr("Wounds need a weapon from the sheet, and that roll has none."))
    question = Question(
        id=turn.store.questions.new_id(),
        user_id=turn.user.id,
        name=character.name,
        roll=roll,
        against=opposing,
        bank=banks.available(turn, character),
        rules=turn.party.rules,
        harm=harm,
        secret=character.is_npc or bool(defender and defender.is_npc),
    )
    turn.store.questions.save(question)
    turn.store.questions.keep_latest(turn.user.id, _SHAREABLE)
    return question


def _defender(turn: Turn, against: str) -> tuple[Character | None, str, Sheet]:
    """Who defends, with what roll, and in what: `Thug 2`, `Thug: melee`, or `7+6, armour 3d, vitality 9`."""
    name, _, typed = (part.strip() for part in against.partition(":"))
    defender = who.whole_if_any(turn, names.match(name, who.known(turn), names.never).only)
    state = None if defender else board.running(turn)
    if state and (foe := names.match(name, state.standings, names.never).only):
        if not turn.is_gm:
            raise Refusal(
                tr("Only a GM can read {name}'s sheet. Type the defence that you suppose.", name=foe.name),
                "6+3, armour 2d, vitality 9",
            )
        defender = foe.character
    if defender:
        return defender, typed or combat.usual_defence(defender.sheet), defender.equipped
    defence, *worn = _WORN.split(against)
    if worn and not defence:
        raise Refusal(tr("The defence comes first, and then what they wear."), "6+3, armour 2d, vitality 9")
    return None, defence, turn.read(_supposed, worn)


def _supposed(worn: list[str]) -> Sheet:
    """A shield is supposed to have a hit left, and armour's number is its dice."""
    worn = [re.sub(r"(?i)^(armou?r\W*\d+)\W*$", r"\1d", each) for each in worn]
    lines = (
        each + (", 1 hit" if "shield" in fold(each) and "hit" not in fold(each) else "")
        for each in worn
        if each
    )
    edit = read_sheet("\n".join(lines))
    strays = (
        trait.name for trait in edit.traits if not _WORN.match(trait.name) or "shield" in fold(trait.name)
    )
    if unread := [*strays, *(doubt.line for doubt in edit.doubts), *edit.rest.notes]:
        raise Refusal(
            tr("I cannot read “{unread}”.", unread=unread[0]), "6+3, armour 2d, shield 5/10, vitality 9"
        )
    return merge(Sheet(), edit, "victory").sheet if edit.traits else edit.rest


def share(turn: Turn, question_id: int) -> Question:
    question = turn.store.questions.get(question_id)
    if not question or question.secret:
        raise Refusal(tr("Those odds have been shared already, or are no longer kept."), "/odds")
    if question.user_id != turn.user.id:
        raise Refusal(tr("Only whoever asked for those odds can share them."))
    turn.store.questions.delete(question_id)
    return question
