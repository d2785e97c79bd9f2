"""The moves that end a fight or take it up again, and that use a fighter's action."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, no_counts, stored, the_board
from bot.store.party_store import PartyStore
from core import combat, limits, tracks
from core.phrases import tr
from core.records.fights import Fight
from core.records.forgetting import Leaver
from core.records.log import Entry
from core.records.moves import Action, ConditionMove, Ending
from core.records.party import Character
from core.refusal import Refusal
from core.tracks import Counted


def fleeting(character: Character) -> list[ConditionMove]:
    """The moves that end those of a fighter's conditions that last only for the fight."""
    return [
        ConditionMove(character.id, each, False) for each in character.conditions if each.ends_with_the_fight
    ]


def delete_copy(store: PartyStore, character_id: int) -> None:
    while store.notes.forget(Leaver("", frozenset([character_id]))):
        pass
    store.characters.delete(character_id)


def _make(ledger: Ledger, move: Ending) -> None:
    # The newest card loses the controls, and an ended fight no longer says which that was.
    ledger.touch("fight", move.fight_id)
    (_end if move.ended else _resume)(ledger.store, stored(ledger.store.fights.get(move.fight_id)), move)


def _end(store: PartyStore, fight: Fight, move: Ending) -> None:
    last = (
        replace(
            each,
            name=each.name or character.name,
            health=combat.health(character.sheet)
            if fight.game.has_tracks
            else "down"
            if character.id in move.fallen
            else None,
        )
        for each in fight.fighters
        if (character := store.characters.get(each.character_id))
    )
    # A round that has only just come round was not fought.
    rounds = max(fight.round - fight.is_between_rounds, 1)
    store.fights.save(replace(fight, fighters=tuple(last), round=rounds, pending=(), ended=True, front=None))
    for copy in move.copies:
        delete_copy(store, copy.id)


def _resume(store: PartyStore, fight: Fight, move: Ending) -> None:
    for copy in move.copies:
        store.characters.save(copy)
    limits.at_most(
        store.characters.count_of(npcs=True), limits.NPCS, "The limit is {most:,} NPCs in play a party."
    )
    fighters = (
        replace(each, name=each.name if character.is_npc else "", health=None)
        for each in fight.fighters
        if (character := store.characters.listed(each.character_id))
    )
    store.fights.save(
        replace(fight, fighters=tuple(fighters), round=move.round, pending=move.pending, ended=False)
    )


def _reverse(ledger: Ledger, move: Ending, entry: Entry) -> Inverse:
    """Only a group's last fight can be taken up again, and ended again only if nobody has acted since."""
    store = ledger.store
    own = store.fights.get(move.fight_id)
    if own and own.group_id and not ledger.party.group(own.group_id):
        raise Refusal(tr("That fight's group has rejoined the party since. Undo that first."))
    fight = store.fights.last_of(own.group_id) if own else None
    if not fight or (fight.id, fight.step, fight.ended) != (move.fight_id, move.step, move.ended):
        if move.ended:
            raise Refusal(tr("Another fight has begun since, so that one stays over."))
        raise Refusal(tr("That fight has gone on since. End it from its own controls."))
    if move.ended:
        return Inverse([replace(move, ended=False)])
    if any(store.items.held_by(copy.id) for copy in move.copies):
        raise Refusal(tr("A foe has been given something since. End the fight from its own controls."))
    fighters = filter(None, (store.characters.get(each.character_id) for each in fight.fighters))
    return Inverse([*(edge for each in fighters for edge in fleeting(each)), replace(move, ended=True)])


def _all_that_was_open(ledger: Ledger, move: Ending) -> None:
    """Whatever was still open lapses or opens again, also an attack whose turn was passed."""
    ledger.touch("fight", move.fight_id)
    ledger.touch_open_calls()
    ledger.touch_deeds()
    for contest in ledger.store.contests.unanswered_in(move.fight_id):
        ledger.touch("contest", contest.id)
    for entry in ledger.store.log.undecided(limits.FIGHTERS):
        ledger.touch("contest", entry.logged.contest_id)


def _its_copies(move: Ending) -> Iterable[Counted]:
    """A blow on one of them may have been voided while they were gone."""
    return (Counted(copy.id, track) for copy in move.copies for track in tracks.TRACKS)


def _use_action(ledger: Ledger, move: Action) -> None:
    fight = stored(ledger.store.fights.get(move.fight_id))
    fight = fight.with_actions_used(move.character_id, move.round, 1 if move.used else -1)
    ledger.store.fights.save(replace(fight, step=fight.step + 1))


def _reverse_action(ledger: Ledger, move: Action, entry: Entry) -> Inverse:
    fight = ledger.store.fights.get(move.fight_id)
    return Inverse([replace(move, used=not move.used)] if fight and not fight.ended else [])


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    Ending: Behaviour(_make, _reverse, _all_that_was_open, _its_copies),
    Action: Behaviour(_use_action, _reverse_action, the_board, no_counts),
}
