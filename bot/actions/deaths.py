"""Death, which is only ever the GM's word, and coming back from it."""

from dataclasses import replace
from typing import NamedTuple

from bot.actions import company, who
from bot.actions.moves import behaviour_of, stacks
from bot.actions.moves.peril import lapsing_with
from bot.actions.turn import Turn
from core.phrases import tr
from core.records import events
from core.records.log import Entry
from core.records.moves import ItemMove, Move, Retirement
from core.records.party import Character, Listed
from core.refusal import Refusal

KINDS = ("died", "revived")


class Death(NamedTuple):
    character: Listed
    entry: Entry


def declare(turn: Turn, character_id: int) -> Entry:
    """Mark a character as dead.

    What they carried goes to the stash. All may know of a death, wherever it happens.
    """
    character = company.in_play(turn, character_id)
    turn.require_a_table()
    moves: list[Move] = [turn.make(move) for move in lapsing_with(turn, character)]
    moves += map(turn.make, stacks.to_the_stash(turn.store, character.id))
    moves.append(turn.make(Retirement(character.id, True, by_death=True)))
    return turn.note(turn.entry(events.Happened("died"), character, *moves, audience="table"))


def since_the_point(turn: Turn) -> list[Death]:
    """Those who are dead, and died after the intervention point was granted, in that order."""
    log = turn.store.log
    grant = log.latest_of(["intervention_granted"]) if turn.party.intervention else None
    deaths = (
        Death(each, entry)
        for each in turn.store.characters.dead()
        for entry in log.standing_of("died", each.id, 1)
    )
    return sorted(
        (each for each in deaths if grant and each.entry.id > grant.id), key=lambda each: each.entry.id
    )


def _dead(turn: Turn, character_id: int) -> Character:
    turn.require_gm()
    turn.require_a_table()
    character = who.by_id(turn, character_id)
    if not character.dead:
        raise Refusal(tr("{name} is not dead.", name=character.name))
    return character


def bring_back(turn: Turn, character_id: int) -> Entry:
    character = _dead(turn, character_id)
    death_ids = (each.id for each in turn.store.log.standing_of("died", character.id, 1))
    return revive(turn, character, events.Revived("revived", next(death_ids, 0)))


def revive(turn: Turn, character: Listed, event: events.Revived) -> Entry:
    """Bring a dead character back. They get back whatever of theirs is still in the stash."""
    moves: list[Move] = [turn.make(Retirement(character.id, False, by_death=True))]
    if death := turn.store.log.get(event.death_id):
        for move in (each for each in death.changes if isinstance(each, ItemMove)):
            moves += map(turn.make, behaviour_of(move).reverse(turn, move, death).moves)
    return turn.note(turn.entry(event, character, *moves, audience="table"))


def rename(turn: Turn, character_id: int, name: str) -> Entry:
    """Give a dead character a name that nobody else has."""
    character = _dead(turn, character_id)
    if objection := who.objection_to(name, who.taken_names(turn, npc=False)):
        raise Refusal(objection)
    renamed = turn.store.characters.save(replace(character, name=name, has_sheet=True))
    return turn.log(events.Renamed("renamed", character.name), renamed)
