"""A won attack's damage, and what it takes from the loser."""

from dataclasses import replace

from bot.actions.throwing import make_roll
from bot.actions.turn import Turn, found
from core import combat
from core.records import events
from core.records.contests import ContestReport
from core.records.moves import ItemEdit, Move, Wound
from core.records.party import Character
from core.throw import Throw
from core.victory import DamageResult, DamageRoll


def deal(turn: Turn, state: ContestReport, roll: DamageRoll, loser: Character | None) -> None:
    victor, track = found(state.victor, "victor"), loser.sheet.vitality if loser else None

    def wounding(throw: Throw) -> list[Move]:
        if not loser or not isinstance(result := throw.result, DamageResult):
            return []
        hits = int(result.shielded > 0)
        carried = [each for each in turn.store.items.in_use_by(loser.id) if hits and each.stats.shield][-1:]
        wound = Wound(loser.id, min(result.wounds, track.left) if track else 0, 0 if carried else hits)
        worn = (
            ItemEdit(
                loser.id,
                each.description,
                replace(each.description, stats=combat.wounded(each.stats, 0, hits)),
            )
            for each in carried
        )
        return [*[wound] * bool(wound.lost or wound.shield_hits), *worn]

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
