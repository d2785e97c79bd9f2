"""A won attack's damage, and what it takes from the loser."""

from dataclasses import replace

from bot.actions.throwing import make_roll
from bot.actions.turn import Turn, found
from core import combat, tracks
from core.records import events
from core.records.contests import ContestReport
from core.records.moves import Move
from core.records.party import Character
from core.throw import Throw
from core.victory import DamageResult, DamageRoll


def deal(turn: Turn, state: ContestReport, roll: DamageRoll, loser: Character | None) -> None:
    victor, track = found(state.victor), loser.sheet.vitality if loser else None

    def wounding(throw: Throw) -> list[Move]:
        if not loser or not isinstance(result := throw.result, DamageResult):
            return []
        strains: list[Move] = []
        # One with no wounds is kept too, so that a void can tell that this card has been overtaken.
        if track:
            strains.append(tracks.strain(loser.id, loser.sheet, "vitality", result.wounds))
        if result.shielded:
            carried = [each for each in turn.store.items.in_use_by(loser.id) if each.stats.shield]
            holder, sheet = (carried[-1].identity, carried[-1].stats) if carried else (loser.id, loser.sheet)
            strains.append(tracks.strain(holder, sheet, "shield", 1, of_item=bool(carried)))
        return strains

    entry = make_roll(
        turn,
        roll,
        turn.store.characters.get(victor.character_id),
        name=victor.name,
        peril=state.attack.logged.peril,
        contest_id=state.contest.id,
        causing=wounding,
    )
    after = turn.store.characters.get(loser.id) if loser else None
    if after and (health := combat.health(after.sheet)):
        aftermath = events.Aftermath(health, None if after.is_npc else after.sheet.vitality)
        turn.store.log.save(replace(entry, event=replace(entry.logged, aftermath=aftermath)))
    turn.store.contests.save(replace(state.contest, damage_id=entry.id))
