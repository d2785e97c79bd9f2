"""Starting a fight, and the GM's hand in who is on its board."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

from bot.actions import bags, groups, health, who
from bot.actions.fights import board, front
from bot.actions.moves import stacks
from bot.actions.moves.fights import delete_copy, fleeting
from bot.actions.turn import Turn, found
from core import asides, combat, edges, gate, improvised, limits, markers
from core.edges import Edge
from core.gate import Public
from core.phrases import tr
from core.reading.foes import Foes, mentions_in, npc_of, read_foes
from core.records import events
from core.records.campaign import SecondFight
from core.records.faces import Face, face_of
from core.records.fights import Fight, Fighter, FightReport, Standing
from core.records.log import Entry
from core.records.moves import Absence, ConditionMove
from core.records.party import Character, Listed
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import fold, matches

_NUMBER_ROOM = 4


def show(turn: Turn) -> FightReport:
    """The board, which is about to be the fight's newest card."""
    turn.require_a_table()
    front.move_to(turn, None)
    if not (state := board.running(turn)):
        raise Refusal(tr("No fight is running. A GM starts one."), "/fight foes:3 Thug, Captain")
    return state


def ask_for(turn: Turn, foes: Public, named: str | None) -> FightReport | SecondFight:
    """Start or add to a fight.

    A GM who asks for a fight is first asked about any that is running in another place.
    """
    if turn.is_gm and (foes or named) and (fight := turn.fight):
        # Any question about the foes comes first.
        if foes:
            _read(turn, fight, foes)
        if second := groups.second_fight(
            turn, [] if who.means_everyone(named) else who.find_several(turn, named or "")
        ):
            return second
    return bring_in(turn, foes, named)


def bring_in_apart(turn: Turn, foes: Public, second: SecondFight) -> tuple[Entry, FightReport]:
    """Split the party, so that each of two places has a fight."""
    there = "" if second.leaving_for == turn.caller.channel_id else second.leaving_for
    entry = groups.split(turn, [each.id for each in second.leaving], there)
    return entry, bring_in(turn, foes, second.named)


def bring_in(turn: Turn, foes: Public, named: str | None) -> FightReport:
    """Start a fight or add to it. Its board is then shown anew."""
    front.move_to(turn, None)
    return _start_or_join(turn, foes, named)


def _start_or_join(turn: Turn, foes: Public, named: str | None) -> FightReport:
    state = board.running(turn)
    if not (foes or named) and (state or not turn.is_gm):
        return show(turn)
    turn.require_gm()
    turn.require_a_table()
    fight = state.fight if state else _begin(turn)
    party = (
        who.find_several(turn, named)
        if named and not who.means_everyone(named)
        else who.present(turn)
        if named or not state
        else []
    )
    for character in party:
        turn.require_here(character)
        name = who.face(turn, character).name if character.is_npc else ""
        if name == character.name and not any(
            each in fold(named or "") for each in (fold(name), f"id:{character.id}")
        ):
            raise Refusal(tr("An NPC's whole name goes on the board, so type it whole."), character.name)
        if character.away:
            turn.log(events.Happened("came_back"), character, Absence(character.id, False))
        if not fight.fighter(character.id):
            fight = _with(turn, fight, Fighter(character_id=character.id, name=name))
    for lot in _read(turn, fight, foes) if foes else ():
        fight = _with_foes(turn, fight, lot)
    if not fight.fighters:
        raise Refusal(tr("There is nobody to fight. Name some foes, or have players paste their sheets."))
    return board.save(turn, fight)


def bring_up_to(turn: Turn, fight: Fight, foes: Public, already: str) -> FightReport:
    """Add the foes that one list has beyond another, whose own are in the fight already."""

    npcs, brought = _as_foes(turn), Counter[int | str]()
    with suppress(Refusal):
        for mention in turn.read(
            mentions_in, asides.without_asides(already), npcs, graded=fight.game.has_contests
        ):
            npc, _ = npc_of(mention, npcs)
            brought[npc.id if npc else fold(gate.bare_name(mention.alias or mention.name))] += (
                mention.copies or 1
            )
    for lot in _read(turn, fight, foes):
        kind = lot.npc.id if lot.npc else fold(gate.bare_name(lot.name))
        there = min(brought[kind], lot.copies or 1)
        brought[kind] -= there
        if more := (lot.copies or 1) - there:
            fight = _with_foes(turn, fight, replace(lot, copies=lot.copies and more))
    return board.save(turn, fight)


def _read(turn: Turn, fight: Fight, foes: str) -> list[Foes[Face]]:
    npcs, blank_ids = _as_foes(turn), turn.store.characters.npcs_without_traits()
    blank = [each for each in npcs if each.id in blank_ids]
    return turn.read(read_foes, foes, npcs, blank, graded=fight.game.has_contests)


def add_foes(turn: Turn, fight_id: int, foes: Public) -> FightReport:
    board.for_gm(turn, fight_id)
    return _start_or_join(turn, foes, None)


def _begin(turn: Turn) -> Fight:
    if not turn.party.system:
        raise Refusal(tr("A fight needs the party's system."), "/party start")
    entry = turn.log(events.Happened("fight_started"))
    return Fight(
        id=turn.store.fights.new_id(),
        system=turn.party.system,
        first_entry=entry.id,
        target=turn.party.rules.base_target,
        group_id=turn.group_id,
        thread_id=turn.place,
    )


def templates(turn: Turn) -> list[Listed]:
    fight = turn.fight
    copies = {each.character_id for each in fight.fighters if each.group} if fight else ()
    return [npc for npc in who.npcs(turn) if npc.id not in copies]


def _as_foes(turn: Turn) -> list[Face]:
    """Each NPC under its own name, and under its alias if no NPC is called that."""
    npcs = templates(turn)
    own = [face_of(npc, "") for npc in npcs]
    taken = {fold(each.name) for each in own}
    aliased = (who.face(turn, npc) for npc in npcs)
    return own + [each for each in aliased if fold(each.name) not in taken]


def _with_foes(turn: Turn, fight: Fight, foes: Foes[Face]) -> Fight:
    if not foes.npc:
        _refuse_a_secret_name(turn, foes.name)
        return _with_copies(turn, fight, foes, foes.name, None)
    npc, copies = who.by_id(turn, foes.npc.id), foes.copies
    name = foes.name if foes.is_renamed else who.public_name(turn, npc, foes.name)
    is_there = fight.fighter(npc.id) or any(each.group == _group(name) for each in fight.fighters)
    if not (copies or foes.grade or is_there):
        if fight.game.has_tracks and combat.is_down(npc.sheet):
            raise Refusal(
                tr("{name} is still down from before. A count makes fresh copies.", name=npc.name),
                f"1 {npc.name}",
            )
        if any(
            fold(each.name) == fold(name)
            for part in (fight.fighters, turn.store.characters.of_players())
            for each in part
        ):
            raise Refusal(tr("Somebody is called {name} already.", name=name), f"{npc.name} as Another name")
        if name != who.face(turn, npc).name:
            turn.touch_open_calls()
        return _with(turn, fight, Fighter(character_id=npc.id, name=name, is_foe=True))
    return _with_copies(turn, fight, foes, name, npc)


def _refuse_a_secret_name(turn: Turn, name: str) -> None:
    """A new foe is shown under the name that was typed, which may be a retired NPC's real one."""
    for npc in turn.store.characters.retired_npcs():
        if fold(npc.name) == fold(name) and (alias := who.face(turn, npc).name) != npc.name:
            raise Refusal(
                tr(
                    "{name} is retired, and players know them as {alias}. Say which name to show.",
                    name=npc.name,
                    alias=alias,
                ),
                f"{npc.name} as {alias}",
            )


def _group(name: str) -> str:
    return name[: limits.NAME_LENGTH - _NUMBER_ROOM].rstrip()


def _with_copies(turn: Turn, fight: Fight, foes: Foes[Face], name: str, npc: Character | None) -> Fight:
    """Copies of an NPC, or foes who are improvised. They last for this fight."""
    copies, group = foes.copies, _group(name)
    if not npc and (objection := who.objection_to(name, ())):
        raise Refusal(objection)
    sheet, origin = (fresh(npc.equipped), npc.name) if npc else (Sheet(), "")
    if foes.grade:
        sheet, origin = improvised.sheet_for(foes.grade), foes.grade
    limits.at_most(
        len(fight.fighters) + (copies or 1), limits.FIGHTERS, "The limit is {most:,} fighters a fight."
    )
    taken = {fold(each.name) for part in (who.known(turn), fight.fighters) for each in part}
    free = (numbered for number in count(1) if fold(numbered := f"{group} {number}") not in taken)
    is_one_by_name = (foes.is_renamed or not npc) and not copies and fold(name) not in taken
    for _ in range(copies or 1):
        copy = who.create(turn, name if is_one_by_name else next(free), None, sheet)
        fighter = Fighter(
            character_id=copy.id,
            name=copy.name,
            is_foe=True,
            group=group,
            origin=origin,
            is_improvised=not npc,
        )
        fight = _with(turn, fight, fighter)
    return fight


def fresh(sheet: Sheet) -> Sheet:
    """The sheet for a copy of an NPC. A copy has no bag, so what its NPC has in use goes on its sheet."""
    weapons, boons = sheet.weapons[: limits.WEAPONS], sheet.boons[-limits.BOONS :]
    return replace(sheet.unhurt(), weapons=weapons, boons=boons, notes=())


def _with(turn: Turn, fight: Fight, fighter: Fighter) -> Fight:
    """A newcomer goes before the first who is slower, so that an order set by hand stays."""
    limits.at_most(len(fight.fighters) + 1, limits.FIGHTERS, "The limit is {most:,} fighters a fight.")

    def speed(each: Fighter) -> tuple[int, int]:
        character = turn.store.characters.get(each.character_id)
        return combat.initiative(character.equipped) if character and fight.game.has_turns else (0, 0)

    newcomer = found(turn.store.characters.get(fighter.character_id))
    secrets = tuple(each.name for each in newcomer.conditions if newcomer.is_npc)
    fighter = replace(fighter, secrets=secrets, joined_after=turn.store.log.last_id())
    own = speed(fighter)
    place = next(
        (place for place, each in enumerate(fight.fighters) if speed(each) < own), len(fight.fighters)
    )
    # Whoever's place in this round has gone by waits for the next.
    current = next((place for place, each in enumerate(fight.fighters) if not each.has_acted), 0)
    if place <= current and not fight.is_between_rounds:
        fighter = replace(fighter, used=1)
    return replace(fight, fighters=(*fight.fighters[:place], fighter, *fight.fighters[place:]))


def one(turn: Turn, fight_id: int, character_id: int) -> tuple[FightReport, Standing]:
    state = board.for_gm(turn, fight_id)
    return state, found(state.of(character_id))


def move(turn: Turn, fight_id: int, character_id: int, by: int) -> FightReport:
    """Move a fighter in the order. With `by` 0, it is their turn now."""
    state, standing = one(turn, fight_id, character_id)
    order, fighter = list(state.fight.fighters), standing.fighter
    place = max(order.index(fighter) + by, 0)
    if not by:
        place = order.index(state.current.fighter) if state.current else 0
        place -= order.index(fighter) < place
    order.remove(fighter)
    order.insert(place, fighter if by else replace(fighter, used=0))
    return board.save(turn, replace(state.fight, fighters=tuple(order)))


def remove(turn: Turn, fight_id: int, character_id: int) -> FightReport:
    state, standing = one(turn, fight_id, character_id)
    if edges := fleeting(standing.character):
        names = tuple(move.condition.name for move in edges)
        turn.log(events.Relieved("condition_cleared", names), standing.character, *edges)
    for blow in turn.store.blows.on(character_id, state.fight.first_entry):
        turn.store.blows.save(replace(blow, left_after=blow.left_after or turn.store.log.last_id()))
    dismiss(turn, standing.fighter)
    turn.touch_all_that_waits()
    if standing.fighter.group:
        delete_copy(turn.store, character_id)
    return board.save(
        turn,
        replace(
            state.fight, fighters=tuple(each for each in state.fight.fighters if each != standing.fighter)
        ),
    )


def hurt(turn: Turn, fight_id: int, character_id: int, wounds: int) -> FightReport:
    state, standing = one(turn, fight_id, character_id)
    health.hurt(turn, standing.id, wounds)
    return board.save(turn, state.fight)


def set_target(turn: Turn, fight_id: int, target: int) -> FightReport:
    """Set a tweak fight's target. Nobody acts from a board that showed another target."""
    fight = board.for_gm(turn, fight_id).fight
    fighters = tuple(replace(each, seen=fight.step + 1) for each in fight.fighters)
    return board.save(turn, replace(fight, target=target, fighters=fighters))


def switch_edge(turn: Turn, fight_id: int, character_id: int, name: Edge, held: bool) -> FightReport:
    state, standing = one(turn, fight_id, character_id)
    character = standing.character
    present = next((each for each in character.conditions if fold(each.name) == fold(name)), None)
    if present and not present.is_edge:
        raise Refusal(
            tr(
                "{standing} has a condition called {name} that is no edge. Clear that first.",
                standing=standing.name,
                name=markers.term(name),
            )
        )
    if held == (present is not None):
        raise Refusal(
            tr("{name} has that edge already.", name=standing.name)
            if held
            else tr("That edge has ended already.")
        )
    condition = present or edges.edge(name, state.fight.game)
    event = (
        events.Afflicted("condition_added", condition)
        if held
        else events.Relieved("condition_cleared", (condition.name,))
    )
    turn.log(event, character, ConditionMove(character.id, condition, held))
    return board.report(turn, state.fight)


def dismiss(turn: Turn, fighter: Fighter) -> None:
    """Take a foe out of play.

    An NPC keeps the name that players knew, and what a copy carried falls to the stash.
    """
    if not fighter.group:
        if fighter.name and (npc := turn.store.characters.listed(fighter.character_id)):
            usual = turn.store.notes.aliases().get(fold(npc.name), npc.name)
            turn.store.characters.set_fields(npc.id, alias="" if fighter.name == usual else fighter.name)
        return
    for falling in stacks.to_the_stash(turn.store, fighter.character_id):
        bags.log_item(turn, events.Handled("item_received", (falling.things,)), None, falling)


def suggest_foes(turn: Turn, typed: str) -> list[Suggestion]:
    """Completes the last name in a list."""
    turn.require_gm()
    earlier = start[0] if (start := re.match(r"(?:.*,)?\s*(?:\d+\s*x?\s+)?", typed)) else ""
    whole = (earlier + npc.name for npc in templates(turn) if matches(typed[len(earlier) :], npc.name))
    return [Suggestion(each, each) for each in whole]
