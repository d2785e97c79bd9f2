"""Ending a fight, and what the GM can take from it: the foes' arms as loot, and a foe as an NPC."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.actions import loot, who
from bot.actions.fights import board, roster
from bot.actions.moves.fights import fleeting
from bot.actions.turn import Turn, found
from core import marks
from core.bag import Things
from core.cues import Goods
from core.phrases import tr
from core.records import events, sendings
from core.records.bags import LootReport
from core.records.fights import FightReport, Spoils, Standing
from core.records.moves import Ending, Retirement
from core.records.party import Character
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import fold


def end(turn: Turn, fight_id: int) -> FightReport:
    state = board.save(turn, board.for_gm(turn, fight_id).fight)
    fight, fallen = state.fight, tuple(each.id for each in state.standings if each.is_put_down)
    for fighter in fight.fighters:
        roster.dismiss(turn, fighter)
    characters = filter(None, (turn.store.characters.get(each.character_id) for each in fight.fighters))
    edges = [turn.make(move) for each in characters for move in fleeting(each)]
    copies = filter(
        None, (turn.store.characters.get(each.character_id) for each in fight.fighters if each.group)
    )
    ending = turn.make(Ending(fight.id, True, fight.round, fight.step, fight.pending, tuple(copies), fallen))
    turn.note(turn.entry(events.Happened("fight_ended"), None, *edges, ending))
    return board.report(turn, found(turn.store.fights.get(fight.id)))


def spoils(turn: Turn, fight_id: int) -> Spoils:
    turn.require_gm()
    fight = found(turn.store.fights.get(fight_id))
    entry = turn.store.log.ending_of(fight)
    if not entry:
        raise Refusal(tr("That fight is not over."))
    copies = {each.id: each for move in entry.changes if isinstance(move, Ending) for each in move.copies}
    foes = [
        (fighter, character)
        for fighter in fight.fighters
        if fighter.is_foe
        and (character := copies.get(fighter.character_id) or turn.store.characters.get(fighter.character_id))
    ]
    # Without wounds, the GM knows best who has fallen.
    fallen = (own for fighter, own in foes if fighter.health == "down" or not fight.game.has_tracks)
    arms = Counter(each for character in fallen for each in _arms(character.sheet))
    offered = Counter[int]()
    for offer in loot.offers(turn, fight.id, {marks.as_released(each): marks.of(each) for each in arms}):
        offered.update({key: things.quantity for key, things in zip(offer.lots, offer.things, strict=False)})
    goods = {
        key: Goods(Things(name, left), stats)
        for (name, stats), count in arms.items()
        if (left := count - offered[key := marks.of((name, stats))]) > 0
    }
    taken = who.taken_names(turn, npc=True)
    new = (Standing(*foe) for foe in foes if foe[0].is_improvised and fold(foe[0].group) not in taken)
    return Spoils(
        fight.id,
        entry.id,
        goods,
        tuple({each.kind: each for each in new}.values()),
    )


def _arms(sheet: Sheet) -> Iterator[tuple[str, Sheet]]:
    """Each weapon, armour and shield as an item's name, and what it does."""
    for weapon in sheet.weapons:
        yield weapon.name, Sheet(weapons=(weapon,))
    if armour := sheet.armour:
        yield (name := armour.name or "Armour"), Sheet(armour=replace(armour, name=name))
    if shield := sheet.shield:
        yield (name := shield.name or "Energy shield"), Sheet(shield=replace(shield, name=name))


def offer(turn: Turn, fight_id: int, keys: Collection[int]) -> LootReport:
    """Offer the fallen foes' things. All of one fight's loot goes on one card, whose id is the fight's."""
    turn.require_place(found(turn.store.fights.get(fight_id)).thread_id)
    ticked = {
        own: goods
        for own, goods in spoils(turn, fight_id).goods.items()
        if any(marks.fits(key, (goods.things.name, goods.stats)) for key in keys)
    }
    if not ticked:
        raise Refusal(tr("That has been offered already."))
    return loot.offer(turn, map(sendings.bare_goods, ticked.values()), fight_id, lots=tuple(ticked))


def keep(turn: Turn, fight_id: int, character_id: int) -> Character:
    """Keep a foe as an NPC. The new NPC counts as coming out of retirement, so that undo retires them."""
    foe = next((each for each in spoils(turn, fight_id).improvised if each.id == character_id), None)
    if not foe:
        raise Refusal(tr("You have an NPC of that name already."))
    npc = who.create(turn, foe.fighter.group, None, roster.fresh(foe.character.sheet))
    turn.log(events.Happened("npc_kept"), npc, Retirement(npc.id, False))
    return npc
