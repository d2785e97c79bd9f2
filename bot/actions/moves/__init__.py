"""Making and reversing moves. Banks, sheets, conditions, items and what is known change in no other way."""

from typing import Any

from bot.actions.moves import (
    banks,
    characters,
    fights,
    groups,
    notes,
    peril,
    rewrites,
    sheets,
    speech,
    stacks,
)
from bot.actions.moves.behaviour import Behaviour
from core.records.moves import Move

BEHAVIOURS: dict[type, Behaviour[Any]] = {
    **banks.BEHAVIOURS,
    **characters.BEHAVIOURS,
    **fights.BEHAVIOURS,
    **groups.BEHAVIOURS,
    **notes.BEHAVIOURS,
    **peril.BEHAVIOURS,
    **rewrites.BEHAVIOURS,
    **sheets.BEHAVIOURS,
    **speech.BEHAVIOURS,
    **stacks.BEHAVIOURS,
}


def behaviour_of(move: Move) -> Behaviour[Any]:
    return BEHAVIOURS[type(move)]
