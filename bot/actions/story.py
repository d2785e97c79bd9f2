"""The story so far, from what the whole table saw."""

from collections.abc import Iterable

from bot.actions.turn import Turn
from core.records.campaign import Story

_BEATS = (
    "read_aloud",
    "note_revealed",
    "fight_started",
    "peril_on",
    "peril_once",
    "finishing_blow",
    "intervention_spent",
    "loot_offered",
    "improved",
    "character_made",
    "died",
    "retired",
)
_MOST_BEATS = 200


def between(turn: Turn, first: int, last: int, also: Iterable[str] = (), most: int = _MOST_BEATS) -> Story:
    """From one entry to another. `also` are further kinds of entry to tell of."""
    beats = turn.store.log.public_between(first, last, (*_BEATS, *also), most)
    fights = (turn.store.fights.begun_by(each.id) for each in beats if each.event.kind == "fight_started")
    foes = {
        fight.first_entry: tuple(each.group or each.name for each in fight.fighters if each.is_foe)
        for fight in fights
        if fight
    }
    return Story(tuple(beats), foes)
