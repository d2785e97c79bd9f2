"""Asking for a roll's odds. Only the asker's own sheet is read, so no NPC's can be given away."""

from dataclasses import replace

from bot.actions import banks, who
from bot.actions.throwing import reader_for
from bot.actions.turn import Turn
from core import notation
from core.odds import Question
from core.records.party import Character
from core.refusal import Refusal

_SHAREABLE = 20


def reader_for_supposing(turn: Turn, character: Character) -> notation.Reader:
    """Anyone may ask what wider criticals would do."""
    return replace(reader_for(turn, character), may_widen_criticals=True)


def ask(turn: Turn, text: str, against: str | None) -> Question:
    character = who.own_if_any(turn)
    reader = reader_for_supposing(turn, character)
    roll, opposing = notation.read_for_odds(text, against, reader, reader_for(turn, None))
    question = Question(
        id=turn.store.questions.new_id(),
        user_id=turn.user.id,
        name=character.name,
        roll=roll,
        against=opposing,
        bank=banks.available(turn, character),
        rules=turn.party.rules,
    )
    turn.store.questions.save(question)
    turn.store.questions.keep_latest(turn.user.id, _SHAREABLE)
    return question


def share(turn: Turn, question_id: int) -> Question:
    question = turn.store.questions.get(question_id)
    if not question:
        raise Refusal("Those odds have been shared already, or are no longer kept.", "/odds")
    if question.user_id != turn.user.id:
        raise Refusal("Only whoever asked for those odds can share them.")
    turn.store.questions.delete(question_id)
    return question
