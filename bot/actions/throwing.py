"""Throwing a roll and logging it: the one path that every die at the table takes."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.actions import banks
from bot.actions.turn import Turn
from core import notation
from core import throw as throws
from core.bank import Change
from core.check import Check, Rating
from core.dice import Die
from core.notation import Reader
from core.records import events
from core.records.calls import Call
from core.records.fights import NO_SKILL
from core.records.log import Audience, Entry
from core.records.moves import Move
from core.records.party import Character
from core.refusal import Refusal
from core.seal import Draw, SealedDie
from core.sheet import Sheet
from core.systems import Roll
from core.throw import Throw
from core.tweak import TweakResult, TweakRoll


def reader_for(turn: Turn, character: Character | None) -> Reader:
    """For those in a tweak fight, the usual target is the board's."""
    rules = turn.party.rules
    fight = turn.store.fights.running() if character and turn.party.system == "tweak" else None
    if fight and character and fight.system == "tweak" and fight.fighter(character.id):
        rules = replace(rules, base_target=fight.target)
    return Reader(
        system=turn.party.system,
        rules=rules,
        sheet=character.equipped if character else Sheet(),
        conditions=character.conditions if character else (),
        may_widen_criticals=turn.acts_as_gm,
    )


def claim_peril(turn: Turn) -> bool:
    """Use up a Dire Peril declared for one roll, if this is a GM's roll that the whole table sees."""
    if not turn.party.peril_awaits_gm or not turn.is_gm or turn.audience != "table":
        return False
    return _use_peril(turn)


def _use_peril(turn: Turn) -> bool:
    turn.save_party(replace(turn.party, peril="off", peril_reason="", peril_for=None))
    return True


def make_roll(
    turn: Turn,
    roll: Roll,
    character: Character | None,
    *,
    typed: str = "",
    audience: Audience | None = None,
    peril: bool = False,
    call: Call | None = None,
    contest_id: int | None = None,
    blow_id: int | None = None,
    name: str = "",
    offer_effect: bool = True,
    causing: Callable[[Throw], Iterable[Move]] | None = None,
) -> Entry:
    """Spend, throw, earn and log. `audience` is the channel's unless the roll is a secret one."""
    audience = audience or turn.audience
    # A bank that moved would give a secret roll away.
    banker = character if character and not character.is_npc and audience in ("table", "thread") else None
    changes = _spend(turn, roll, banker)
    number = turn.store.log.last_number() + 1 if audience == "table" else None
    thrown, draws = _draw(
        turn, number, lambda die: throws.throw(roll, die, turn.party.rules, offer_effect=offer_effect)
    )
    if (
        character
        and character.id == turn.party.peril_for
        and number
        and isinstance(roll, Check)
        and not roll.practice
    ):
        peril = _use_peril(turn)
    bank_after = None
    if banker and isinstance(result := thrown.result, TweakResult) and not result.roll.practice:
        bank_after = banks.available(turn, banker) - result.roll.spend
        if result.earned and (call or turn.party.rules.earning == "any"):
            changes += (Change(banker.id, result.earned),)
            bank_after += result.earned
    foe = turn.store.fights.fighter(character.id) if character and character.is_npc else None
    name = foe.name if foe else name
    rolled = events.Rolled(
        kind="roll",
        throw=thrown,
        outcome=thrown.outcome,
        call_id=call.id if call else None,
        contest_id=contest_id,
        blow_id=blow_id,
        veiled=bool(character and character.is_npc and audience != "gm" and (foe or contest_id)),
        typed=typed,
        draws=draws,
        bank_after=bank_after,
        peril=(peril or turn.party.peril == "on") and not thrown.is_practice,
        by_proxy=character.owner_id != turn.user.id if character else bool(name),
    )
    moves = (*changes, *(causing(thrown) if causing else ()))
    name = name or (character or turn.user).name
    return turn.record(turn.entry(rolled, character, *moves, name=name, audience=audience, number=number))


def skill_roll(
    turn: Turn, character: Character, skill: str, target: int, *, blow_id: int | None = None
) -> Entry:
    """A tweak roll of a skill chosen from a list. One that the sheet lacks is one die."""
    trait = character.sheet.get(skill)
    skill = "Unskilled" if skill == NO_SKILL else skill
    reader = replace(reader_for(turn, character), system="tweak")
    bare = notation.parse(f"1d10 vs {target}", reader)
    if not isinstance(bare, TweakRoll):
        raise ValueError("a pool of d10s is a tweak roll")
    rating = Rating(trait.name, trait.value, from_sheet=True) if trait else Rating(skill, 0)
    roll = notation.fit(replace(bare, skill=rating), character.equipped, character.conditions)
    typed = f"{trait.name if trait else '1d10'} vs {target}"
    return make_roll(
        turn,
        roll,
        character,
        typed=typed,
        peril=bool(blow_id) or claim_peril(turn),
        blow_id=blow_id,
    )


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
    if not isinstance(roll, TweakRoll) or not roll.spend:
        return ()
    if not banker:
        raise Refusal(
            "Only a player's character spends, and only on an open roll. Type extra dice or a bonus instead.",
            "5d10+1",
        )
    return banks.spend(turn, banker, roll.spend)


def _draw(turn: Turn, number: int | None, throw: Callable[[Die], Throw]) -> tuple[Throw, tuple[Draw, ...]]:
    """Public rolls of a running session come from its secret, and all others from the operating system."""
    session = turn.store.sessions.running() if number else None
    if not number or not session or not session.secret or number < session.first_roll:
        return throw(turn.die), ()
    die = SealedDie(session.secret, turn.caller.interaction_id, turn.sealed_draws)
    turn.sealed_draws += 1
    return throw(die), (die.draw,)
