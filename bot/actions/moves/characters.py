"""Moves that bring a character into play or out of it, or give them to another player."""

from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves import stacks
from bot.actions.moves.behaviour import Behaviour, Inverse, either, no_counts, stored
from bot.actions.moves.peril import lapsing_with
from core import limits
from core.phrases import tr
from core.records.log import Entry
from core.records.moves import Absence, Debut, Handover, Move, Retirement
from core.records.party import Listed
from core.refusal import Refusal
from core.sheet_text.edit import entries_of


class NameTaken(Refusal):
    """A dead character cannot return until they have a name that nobody else has."""

    def __init__(self, character_id: int, name: str) -> None:
        super().__init__(
            tr("Somebody else is called {name} now, so the one who died needs another name.", name=name)
        )
        self.character_id = character_id


def is_name_free(ledger: Ledger, character: Listed, name: str) -> bool:
    """Whether a character could have a name.

    A player may have an NPC's name, since refusing it would give the NPC away.
    """
    rivals = (
        each for each in ledger.store.characters.in_play_as(name) if character.is_npc or not each.is_npc
    )
    return all(each.id == character.id for each in rivals)


def _debut(ledger: Ledger, move: Debut) -> None:
    store = ledger.store
    character = stored(store.characters.get(move.character_id))
    if character.retired and move.made:
        store.characters.require_room_for(character.owner_id)
    played = character.id if move.made else move.instead_of
    for each in store.characters.owned_by(character.owner_id) if character.owner_id else ():
        store.characters.set_fields(each.id, in_use=each.id == played and (move.made or not each.retired))
    is_named = move.made or not move.was_called
    store.characters.set_fields(
        character.id,
        name=move.name if is_named else move.was_called,
        has_sheet=is_named,
        retired=not (move.made or move.was_called),
    )


def _reverse_debut(ledger: Ledger, move: Debut, entry: Entry) -> Inverse:
    """A character whose sheet has been written on since stays."""
    character = ledger.store.characters.get(move.character_id)
    if not character or (move.made and (character.retired or entries_of(character.sheet))):
        return Inverse()
    opposite = replace(move, made=not move.made, name=character.name if move.made else move.name)
    is_possible = move.made or is_name_free(ledger, character, move.name)
    return either(is_possible, opposite, tr("Somebody else has that name now."))


def _retire(ledger: Ledger, move: Retirement) -> None:
    characters = ledger.store.characters
    character = stored(characters.listed(move.character_id))
    if character.dead and not move.retired and not is_name_free(ledger, character, character.name):
        raise NameTaken(character.id, character.name)
    if character.retired and not move.retired:
        characters.require_room_for(character.owner_id)
    others = characters.owned_by(character.owner_id or "")
    in_use = not (move.retired or character.is_npc or any(other.in_use for other in others))
    characters.set_fields(
        character.id, retired=move.retired, in_use=in_use, dead=move.retired and move.by_death
    )


def _reverse_retirement(ledger: Ledger, move: Retirement, entry: Entry) -> Inverse:
    """A death is reversed whole or not at all, since its belongings go with it."""
    character, opposite = (
        ledger.store.characters.listed(move.character_id),
        replace(move, retired=not move.retired),
    )
    if not character:
        return Inverse(stays=tr("That character is gone."))
    is_as_left = (character.retired, character.dead) == (move.retired, move.retired and move.by_death)
    if move.by_death and not is_as_left:
        raise Refusal(
            character.why_gone if character.retired else tr("{name} is not dead.", name=character.name)
        )
    if move.by_death and not move.retired:
        return Inverse(
            [*lapsing_with(ledger, character), *stacks.to_the_stash(ledger.store, character.id), opposite]
        )
    if not move.retired:
        return either(is_as_left, opposite, tr("They have retired or died since."))
    is_possible = is_as_left and (move.by_death or is_name_free(ledger, character, character.name))
    return either(is_possible, opposite, tr("They have come back since, or their name has been taken."))


def _set_away(ledger: Ledger, move: Absence) -> None:
    ledger.store.characters.set_fields(move.character_id, away=move.away)


def _reverse_absence(ledger: Ledger, move: Absence, entry: Entry) -> Inverse:
    character = ledger.store.characters.get(move.character_id)
    is_possible = character and character.away == move.away
    return either(
        is_possible, replace(move, away=not move.away), tr("They have gone away or come back since.")
    )


def _hand_over(ledger: Ledger, move: Handover) -> None:
    """The receiver goes on with the character that they were playing, if they had one."""
    store = ledger.store
    theirs = store.characters.owned_by(move.receiver_id)
    in_play = sum(not each.retired for each in theirs)
    limits.at_most(
        in_play + 1, limits.CHARACTERS_A_PLAYER, "The limit is {most:,} characters in play a player."
    )
    is_retired = stored(store.characters.listed(move.character_id)).retired
    in_use = not (is_retired or any(each.in_use and each.has_sheet for each in theirs))
    store.characters.set_fields(move.character_id, owner_id=move.receiver_id, in_use=in_use)


def _reverse_handover(ledger: Ledger, move: Handover, entry: Entry) -> Inverse:
    character = ledger.store.characters.get(move.character_id)
    return either(
        character and character.owner_id == move.receiver_id,
        Handover(move.character_id, move.receiver_id, move.giver_id),
        tr("That character has gone to somebody else since."),
    )


def _who_is_in_play(ledger: Ledger, move: Move) -> None:
    ledger.has_a_newcomer = True
    ledger.touch_all_that_waits()


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    Debut: Behaviour(_debut, _reverse_debut, _who_is_in_play, no_counts),
    Retirement: Behaviour(_retire, _reverse_retirement, _who_is_in_play, no_counts),
    Absence: Behaviour(_set_away, _reverse_absence, _who_is_in_play, no_counts),
    Handover: Behaviour(_hand_over, _reverse_handover, _who_is_in_play, no_counts),
}
