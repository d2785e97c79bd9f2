"""The story so far, from what the whole table saw."""

from bot.actions.turn import Turn
from core.records import kinds
from core.records.campaign import Story
from core.records.events import Revived
from core.records.kinds import Reach

_MOST_BEATS = 200


def between(turn: Turn, first: int, last: int, place: Reach = "recap", most: int = _MOST_BEATS) -> Story:
    """The story from one entry to another, as a recap or a catch-up tells it."""
    beats = turn.store.log.public_between(first, last, kinds.reaching(place), most)
    cheated = {
        each.event.death_id for each in beats if isinstance(each.event, Revived) and each.event.plan_id
    }
    beats = [each for each in beats if each.id not in cheated]
    fights = (turn.store.fights.begun_by(each.id) for each in beats if each.event.kind == "fight_started")
    foes = {
        fight.first_entry: tuple(each.group or each.name for each in fight.fighters if each.is_foe)
        for fight in fights
        if fight
    }
    return Story(tuple(beats), foes)
