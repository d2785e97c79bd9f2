"""The move by which a group splits off, changes its members or rejoins."""

from dataclasses import replace
from typing import Any

from bot.actions.ledger import Ledger
from bot.actions.moves.behaviour import Behaviour, Inverse, no_counts, stored
from core import limits
from core.phrases import tr
from core.records.groups import THE_REST
from core.records.log import Entry
from core.records.moves import Regrouping
from core.refusal import Refusal


def _regroup(ledger: Ledger, move: Regrouping) -> None:
    party, group = ledger.party.with_group(move.group_id, None), move.now
    if group:
        limits.at_most(len(party.groups) + 1, limits.GROUPS, "The limit is {most:,} groups a party.")
        if party.group_at(group.channel_id) or not all(
            party.has_in(THE_REST, each) for each in group.character_ids
        ):
            raise Refusal(
                tr("Another group has that place, or one of those characters. It has to rejoin first.")
            )
    ledger.save_party(party.with_group(move.group_id, group))
    if move.fight_id:
        fight = stored(ledger.store.fights.get(move.fight_id))
        group_id, thread_id = (group.id, group.thread_id) if group else (THE_REST, "")
        ledger.store.fights.save(replace(fight, group_id=group_id, thread_id=thread_id))
    for fight in ledger.store.fights.running():
        # Its newest card may be in a place that it has left.
        ledger.touch("fight", fight.id)
        ledger.store.fights.save(
            replace(fight, step=fight.step + 1, front=None if fight.id == move.fight_id else fight.front)
        )


def fight_coming_back(ledger: Ledger, group_id: int) -> int:
    """The id of the fight that a group would bring back to the rest, or 0."""
    running = {each.group_id: each.id for each in ledger.store.fights.running()}
    if group_id in running and THE_REST in running:
        raise Refusal(tr("That group and the rest both have a fight. End one of them first."))
    return running.get(group_id, 0)


def _reverse(ledger: Ledger, move: Regrouping, entry: Entry) -> Inverse:
    present = ledger.party.group(move.group_id)
    if (present and present.character_ids) != (move.now and move.now.character_ids):
        raise Refusal(tr("That group has rejoined or changed since. Undo that first."))
    if not move.was:
        fight_id = fight_coming_back(ledger, move.group_id)
        if fight_id and present and present.is_private:
            raise Refusal(
                tr("That would show the whole table the group's fight. End it first, or press Rejoin.")
            )
        return Inverse([Regrouping(move.group_id, present, None, fight_id)])
    fight = None if present else ledger.store.fights.get(move.fight_id)
    was = replace(present, character_ids=move.was.character_ids) if present else move.was
    goes_along = fight and not fight.ended and fight.group_id == THE_REST
    return Inverse([Regrouping(move.group_id, present, was, move.fight_id if goes_along else 0)])


def _all_that_waits(ledger: Ledger, move: Regrouping) -> None:
    ledger.touch_all_that_waits()


BEHAVIOURS: dict[type, Behaviour[Any]] = {
    Regrouping: Behaviour(_regroup, _reverse, _all_that_waits, no_counts)
}
