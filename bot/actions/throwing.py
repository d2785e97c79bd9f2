"""Throwing a roll and logging it: the one path that every die at the table takes."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.actions import banks, who
from bot.actions.fights import board, front
from bot.actions.turn import Turn, found
from core import combat, notation, tracks
from core import throw as throws
from core.bank import Change
from core.check import Check, Condition, Modifier, Rating
from core.dice import Die
from core.notation import Reader
from core.phrases import tr
from core.records import events
from core.records.calls import Call
from core.records.choices import NO_SKILL
from core.records.fights import Fighter
from core.records.log import Audience, Entry
from core.records.moves import Absence, ConditionMove, Move, PerilUse
from core.records.party import Character
from core.refusal import Refusal
from core.seal import Draw, SealedDie
from core.sheet import Sheet
from core.systems import Roll, can_spend, spent_on, wyrd_due
from core.throw import Throw
from core.tracks import Strain
from core.tweak import TweakRoll
from core.victory import VictoryRoll


def reader_for(turn: Turn, character: Character | None, *, for_an_action: bool = False) -> Reader:
    """What reads a character's rolls.

    In a tweak fight the usual target is the board's. In victory, several actions cost each roll. A roll that
    is no action pays that only while its fighter has some left.
    """
    rules, conditions = turn.party.rules, character.conditions if character else ()
    fight, fighter = (turn.fight, turn.fighter(character.id)) if character else (None, None)
    if fight and fighter and fight.game.has_targets and turn.party.game.has_targets:
        rules = replace(rules, base_target=fight.target)
    if fighter and fighter.actions > 1 and (for_an_action or not fighter.has_acted):
        conditions += (Condition(combat.SEVERAL_ACTIONS, combat.ACTIONS_PENALTY[fighter.actions]),)
    return Reader(
        system=turn.party.system,
        rules=rules,
        sheet=character.equipped if character else Sheet(),
        conditions=conditions,
        may_widen_criticals=turn.acts_as_gm,
    )


def contest_reader(turn: Turn, character: Character | None) -> Reader:
    """What reads a defence.

    For a defence, which takes no action. It stays a victory roll, even if the party changes its system.
    """
    return replace(
        reader_for(turn, character), system="victory", conditions=character.conditions if character else ()
    )


def peril_to_use(turn: Turn) -> list[PerilUse]:
    """The move that uses up peril declared for one roll, if this is a GM's that the whole table sees.

    In a private group's thread, only peril that was declared there is used.
    """
    is_theirs = turn.party.peril_awaits_gm and turn.is_gm and turn.is_at_a_table
    if is_theirs and turn.place:
        is_theirs = found(turn.store.log.latest_of(events.PERILS)).channel_id == turn.place
    return _using_peril(turn) if is_theirs else []


def _using_peril(turn: Turn) -> list[PerilUse]:
    return [PerilUse(found(turn.store.log.latest_of(events.PERILS)).id, True)]


def make_roll(
    turn: Turn,
    roll: Roll,
    character: Character | None,
    *,
    typed: str = "",
    audience: Audience | None = None,
    peril: bool = False,
    claims_peril: bool = False,
    call: Call | None = None,
    contest_id: int | None = None,
    blow_id: int | None = None,
    name: str = "",
    veiled: bool = False,
    offer_effect: bool = True,
    causing: Callable[[Throw], Iterable[Move]] | None = None,
    deed: events.Deed | None = None,
    helps: int | None = None,
    is_free: bool = False,
) -> Entry:
    """Spend, throw, earn and log. `audience` is the channel's unless the roll is a secret one.

    A roll `is_free` of a fighter's actions if it is a defence, or if the board counts it as an attack.
    """
    audience = audience or turn.audience
    # A bank that moved would give a secret roll away.
    banker = character if character and not character.is_npc and audience in ("table", "thread") else None
    banker = None if helps else banker
    changes = _spend(turn, roll, banker)
    rite = _pay_wyrd(roll, character, is_in_the_open=audience != "gm")
    number, own_number = next_numbers(turn) if audience == turn.audience else (None, None)
    is_open = bool(number or own_number)
    thrown, draws = _draw(
        turn, number, lambda die: throws.throw(roll, die, turn.party.rules, offer_effect=offer_effect)
    )
    used = peril_to_use(turn) if claims_peril else []
    if (
        character
        and character.id == turn.party.peril_for
        and is_open
        and isinstance(roll, Check)
        and not roll.practice
    ):
        used = _using_peril(turn)

    bank_after = None
    if banker and isinstance(roll, TweakRoll | VictoryRoll) and can_spend(roll):
        bank_after = banks.available(turn, banker) - spent_on(roll)
        if thrown.earned and (call or turn.party.rules.earning == "any"):
            changes += (Change(banker.id, thrown.earned),)
            bank_after += thrown.earned

    is_public = audience != "gm"
    fighter = turn.fighter(character.id) if character else None
    edges = _known_edges(roll, character, fighter) if character else []
    if character and not name:
        name = who.face(turn, character).name if is_public else character.name
    rolled = events.Rolled(
        kind="roll",
        throw=thrown,
        outcome=thrown.outcome,
        call_id=call.id if call else None,
        contest_id=contest_id,
        blow_id=blow_id,
        veiled=veiled or bool(character and character.is_npc and is_public),
        typed=typed,
        draws=draws,
        bank_after=bank_after,
        peril=(peril or bool(used) or turn.party.peril == "on") and not thrown.is_practice,
        by_proxy=character.owner_id != turn.user.id if character else bool(name),
        edges=tuple(Modifier(-each.penalty, each.name) for each in edges),
        deed=deed,
        helps=helps,
        own_number=own_number,
        is_a_step=bool(fighter and is_open and isinstance(roll, TweakRoll) and not turn.party.game.has_turns),
    )
    moves: list[Move] = [*changes, *rite, *used, *(causing(thrown) if causing else ())]
    if character and character.away and character.owner_id == turn.user.id and audience != "roller":
        moves.append(Absence(character.id, False))
    if character and is_public and not thrown.is_practice:
        moves += (ConditionMove(character.id, each, False) for each in edges if each.lasts == "roll")
    is_an_action = character and fighter and is_open and not is_free and _takes_an_action(roll, character)
    moves += board.action_of(turn, character.id) if character and is_an_action else ()
    name = name or turn.user.name
    entry = turn.record(turn.entry(rolled, character, *moves, name=name, audience=audience, number=number))
    if is_an_action:
        board.move_on(turn)
    is_of_this_place = is_open and (not character or turn.is_here(character))
    if is_of_this_place and entry.shown_on.kind == "entry" and front.is_fought_here(turn):
        front.move_to(turn, entry.shown_on)
    return entry


def next_numbers(turn: Turn) -> tuple[int | None, int | None]:
    """An open roll's number: among the whole table's, or else among a private group's own."""
    if turn.audience == "table":
        return turn.store.log.last_number() + 1, None
    last = turn.store.log.numbered_in_thread(turn.place) if turn.group else None
    return None, ((last and last.shown_number) or 0) + 1 if turn.group else None


def _takes_an_action(roll: Roll, character: Character) -> bool:
    """An ability does, and so does any roll that pays for several."""
    if not isinstance(roll, Check) or roll.practice:
        return False
    penalties = (*roll.waived, *(each.name for each in roll.conditions))
    return combat.SEVERAL_ACTIONS in penalties or character.sheet.ability(roll.saved_as) is not None


def _known_edges(roll: Roll, character: Character, fighter: Fighter | None) -> list[Condition]:
    """The edges that help a roll. The table knows of an NPC's only if they were given on the board."""
    if not isinstance(roll, Check) or (character.is_npc and not fighter):
        return []
    known = {each.name for each in roll.conditions}.difference(fighter.secrets if fighter else ())
    return [each for each in character.conditions if each.is_edge and each.name in known]


def skill_check(turn: Turn, character: Character, skill: str, target: int) -> TweakRoll:
    """A skill that was chosen from a list, against a target. One that the sheet lacks is one die."""
    trait, rules = character.sheet.get(skill), turn.party.rules
    unskilled = Rating("Unskilled" if skill == NO_SKILL else skill, 0)
    roll = TweakRoll(
        system="tweak",
        skill=Rating(trait.name, trait.value, from_sheet=True) if trait else unskilled,
        base_target=target,
        crit_from=rules.crit_from,
        fail_to=rules.fail_to,
    )
    return notation.fit(roll, character.equipped, character.conditions)


def finish_roll(turn: Turn, entry: Entry, ones_spent: int) -> Entry:
    """Throw the added dice of a roll that waited on a special effect."""
    number = entry.number if entry.logged.draws else None
    thrown, draws = _draw(turn, number, lambda die: throws.finish(entry.throw, die, ones_spent))
    effect = entry.logged.effect if ones_spent else ""
    rolled = replace(
        entry.logged, throw=thrown, outcome=thrown.outcome, draws=entry.logged.draws + draws, effect=effect
    )
    return turn.amend(replace(entry, event=rolled))


def _spend(turn: Turn, roll: Roll, banker: Character | None) -> tuple[Change, ...]:
    if not spent_on(roll):
        return ()
    if not banker:
        raise Refusal(
            tr(
                "Only a player's character spends, and only on an open roll. "
                "Type extra dice or a bonus instead."
            ),
            "5d10+1",
        )
    return banks.spend(turn, banker, spent_on(roll))


def _pay_wyrd(roll: Roll, character: Character | None, *, is_in_the_open: bool) -> list[Strain]:
    if not (due := wyrd_due(roll, character.sheet if character else Sheet())) or not character:
        return []
    if not (is_in_the_open or character.is_npc):
        raise Refusal(tr("A hidden roll cannot spend a player's Wyrd, since that would give it away."))
    return [tracks.strain(character.id, character.sheet, "wyrd", due)]


def _draw(turn: Turn, number: int | None, throw: Callable[[Die], Throw]) -> tuple[Throw, tuple[Draw, ...]]:
    """Public rolls of a running session come from its secret, and all others from the operating system."""
    session = turn.store.sessions.running() if number else None
    if not number or not session or not session.secret or number < session.first_roll:
        return throw(turn.die), ()
    die = SealedDie(session.secret, turn.caller.interaction_id, turn.sealed_draws)
    turn.sealed_draws += 1
    return throw(die), (die.draw,)
