"""Called checks: one card, and one roll from each character."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.actions import banks, party, sheets, who
from bot.actions.throwing import claim_peril, make_roll, reader_for
from bot.actions.turn import Turn, found
from core import limits, notation
from core.bank import Bank
from core.check import Check
from core.notation.fitting import wounds
from core.plain import PlainRoll
from core.records import events
from core.records.calls import Call, CallReport, Offer, RanksNeeded, Spending
from core.records.log import Entry
from core.records.party import Character, CharacterReport, Listed
from core.refusal import Refusal
from core.sheet import Sheet, Trait, trait_key
from core.systems import Roll
from core.tweak import TweakRoll


def open_call(
    turn: Turn, text: str, stakes: str, named: str | None, against: str | None, total: int
) -> tuple[CallReport, list[CharacterReport]]:
    """Returns the card, and how its characters stand, for the GM's eyes."""
    turn.require_gm()
    named = None if who.means_everyone(named) else named
    invited = who.find_several(turn, named) if named else everyone(turn)
    if named:
        limits.at_most(len(invited), limits.CALLED_CHARACTERS, "characters a check")
    check = notation.parse(text, reader_for_many(turn, invited))
    if isinstance(check, PlainRoll):
        raise Refusal(
            "A called check is a roll of the party's system, not plain dice.", "jump vs 7", "dex+dodge -2"
        )
    if isinstance(check, TweakRoll) and check.spend:
        raise Refusal("Each player chooses what to spend. Leave “spend” out.")
    if (against or total) and isinstance(check, TweakRoll):
        raise Refusal(
            "Only victory checks are contested or sustained. A tweak check can need several successes.",
            "climb need 3",
        )
    peril = claim_peril(turn)
    call = Call(
        id=turn.store.calls.new_id(),
        check=check,
        stakes=stakes,
        for_everyone=not named,
        invited=tuple(character.id for character in invited[: limits.CALLED_CHARACTERS]),
        peril=peril,
        against_id=_oppose(turn, against, peril).id if against else None,
        total=total,
        in_private=turn.audience == "thread",
        channel_id=turn.caller.channel_id,
    )
    turn.log(events.Called("call", check))
    turn.touch("call", call.id)
    opened = report(turn, turn.store.calls.save(call))
    return opened, [party.describe(turn, who.whole(turn, each)) for each in opened.waiting]


def _oppose(turn: Turn, typed: str, peril: bool) -> Entry:
    """`6+3`, or `Guard: observe` from an NPC's sheet. The card gives the name as it was typed."""
    name, _, text = (part.strip() for part in typed.rpartition(":"))
    limits.at_most(len(name), limits.NAME_LENGTH, "characters a name")
    npc = who.one_of(turn, who.look_up(turn, name, turn.store.characters.npcs()), name) if name else None
    try:
        roll = notation.read_contest_roll(text, replace(reader_for(turn, npc), system="victory"))
    except Refusal as refusal:
        raise Refusal(
            f"The opposition cannot roll that. {refusal.cause}", "against:6+3", "against:Guard: observe"
        ) from refusal
    return make_roll(turn, roll, npc, name=name or "The opposition", peril=peril, offer_effect=False)


def reader_for_many(turn: Turn, listed: Sequence[Listed]) -> notation.Reader:
    """Knows every name on the characters' sheets, so that a slip is caught before anyone rolls."""
    characters = [who.whole(turn, each) for each in listed[: limits.CALLED_CHARACTERS]]
    traits = {trait.key: trait for character in characters for trait in character.sheet.traits}
    conditions = {c.name: c for each in characters for c in (*each.conditions, *wounds(each.sheet))}
    return replace(
        reader_for(turn, None),
        sheet=Sheet(
            tuple(traits.values()), boons=tuple(boon for each in characters for boon in each.equipped.boons)
        ),
        conditions=tuple(conditions.values()),
        for_many=True,
    )


def offer(turn: Turn, character: Character, roll: Roll) -> Offer | None:
    """Once, and before any die is thrown, so that nobody chooses after seeing dice."""
    if (
        not isinstance(roll, Check)
        or roll.practice
        or not roll.skill.name
        or character.owner_id != turn.user.id
    ):
        return None
    for call in turn.store.calls.latest_open(limits.OPEN_MATTERS):
        is_here = call.channel_id == turn.caller.channel_id if call.in_private else turn.audience == "table"
        if (
            not is_here
            or character.id not in call.invited
            or all(each.id != character.id for each in report(turn, call).waiting)
        ):
            continue
        asked = character.sheet.get(call.check.skill.name)
        is_same = trait_key(asked.name if asked else call.check.skill.name) == trait_key(roll.skill.name)
        if is_same and turn.store.notices.add_once(turn.user.id, f"offer {call.id} {character.id}"):
            return Offer(call, character, roll.spend if isinstance(roll, TweakRoll) else Bank())
        break
    return None


def press_roll(turn: Turn, call_id: int, character_id: int | None) -> tuple[CallReport, Entry] | RanksNeeded:
    call, character = _pressed_for(turn, call_id, character_id)
    return _ranks_needed(call, character) or _roll(turn, call, character, Bank())


def press_spend(turn: Turn, call_id: int, character_id: int | None) -> Spending | RanksNeeded:
    call, character = _pressed_for(turn, call_id, character_id)
    if not banks.available(turn, character):
        raise Refusal(f"{character.name} has nothing banked to spend. Press Roll.")
    return _ranks_needed(call, character) or weigh(turn, call_id, character.id, Bank())


def _learn_ranks(turn: Turn, call_id: int, character_id: int, values: Mapping[str, int | None]) -> None:
    """Keep the ranks that a player was asked for, so that they are asked once. Blank means unskilled."""
    call, character = _open_for(turn, call_id, character_id)
    missing = notation.missing_traits(call.check, character.sheet)
    traits = []
    for name in missing:
        is_skill = name == call.check.skill.name
        value = values.get("skill" if is_skill else "attribute")
        if value is None and not is_skill:
            raise Refusal(f"{name} needs a number: even an unskilled roll uses it.")
        traits.append(Trait(name, value or 0))
    if traits:
        sheets.save_sheet(turn, character, character.sheet.with_traits(traits))


def roll_with_ranks(
    turn: Turn, call_id: int, character_id: int, values: Mapping[str, int | None]
) -> tuple[CallReport, Entry]:
    _learn_ranks(turn, call_id, character_id, values)
    return _roll(turn, *_open_for(turn, call_id, character_id), Bank())


def weigh_with_ranks(
    turn: Turn, call_id: int, character_id: int, values: Mapping[str, int | None]
) -> Spending:
    _learn_ranks(turn, call_id, character_id, values)
    return weigh(turn, call_id, character_id, Bank())


def weigh(turn: Turn, call_id: int, character_id: int, wanted: Bank) -> Spending:
    """The roll as it would be with that much spent. Changes nothing."""
    call, character = _open_for(turn, call_id, character_id)
    if not isinstance(call.check, TweakRoll):
        raise Refusal("Bonuses are spent only on tweak rolls.")
    roll = notation.fit(call.check, character.equipped, character.conditions)
    bank = banks.available(turn, character).up_to(Bank(limits.POOL - roll.dice, limits.NUMBER))
    return Spending(call, character, replace(roll, spend=wanted.up_to(bank)), bank, turn.party.rules)


def roll_spending(
    turn: Turn, call_id: int, character_id: int, spend: Bank, seen: tuple[int, int] | None
) -> tuple[CallReport, Entry] | Spending:
    """`seen` is the dice and the face needed that the chooser showed. If they moved, it shows again."""
    now = weigh(turn, call_id, character_id, spend)
    if seen not in (None, (now.roll.dice, now.roll.face_needed)):
        return replace(now, moved=True)
    return _roll(turn, *_open_for(turn, call_id, character_id), spend)


def roll_for_the_rest(turn: Turn, call_id: int) -> tuple[CallReport, list[Entry], list[str]]:
    """Returns the card, the new rolls, and why any character could not be rolled for."""
    turn.require_gm()
    call = _open(turn, call_id)
    waiting = report(turn, call).waiting
    if not waiting:
        raise Refusal("Nobody is left to roll for.")
    entries, problems = [], []
    for character in map(turn.store.characters.whole, waiting):
        if call.total and report(turn, call).is_reached:
            break
        try:
            if call.total:
                _require_unrolled(turn, call, character)
            entries.append(_throw(turn, call, character, Bank()))
        except Refusal as refusal:
            problems.append(f"{character.name}: {refusal.cause}")
    return report(turn, call), entries, problems


def close(turn: Turn, call_id: int) -> CallReport:
    turn.require_gm()
    call = turn.store.calls.save(replace(_open(turn, call_id), closed=True))
    turn.log(events.Called("call_closed", call.check))
    turn.touch("call", call.id)
    return report(turn, call)


def everyone(turn: Turn) -> list[Listed]:
    """Each player's character in use. A GM's counts once it has a sheet."""
    by_owner: dict[str | None, list[Listed]] = {}
    for character in turn.store.characters.of_players():
        if character.has_sheet or not turn.party.has_gm(character.owner_id):
            by_owner.setdefault(character.owner_id, []).append(character)
    return list(filter(None, map(who.in_use, by_owner.values())))


def report(turn: Turn, call: Call) -> CallReport:
    log = turn.store.log
    rolls, against = log.of_call(call.id), log.get(call.against_id) if call.against_id else None
    rolled = {entry.character_id for entry in _this_round(turn, call, rolls)}
    unrolled = (turn.store.characters.listed(invited) for invited in call.invited if invited not in rolled)
    waiting = tuple(each for each in unrolled if each and not each.retired)
    state = CallReport(
        turn.party,
        call,
        tuple(rolls),
        waiting,
        None if against and against.voided else against,
        log.consequences_of(rolls),
    )
    return replace(state, waiting=()) if state.is_reached else state


def _this_round(turn: Turn, call: Call, rolls: list[Entry]) -> list[Entry]:
    """In a sustained check, everybody may roll again once all have rolled."""
    standing = [entry for entry in rolls if not entry.voided]
    if not call.total:
        return standing
    counts = Counter(entry.character_id for entry in standing)
    invited = filter(None, map(turn.store.characters.listed, call.invited))
    rounds = min((counts[each.id] for each in invited if not each.retired), default=len(standing))
    return [entry for entry in standing if counts[entry.character_id] > rounds]


def _open(turn: Turn, call_id: int) -> Call:
    call = found(turn.store.calls.get(call_id), "check")
    if call.closed:
        raise Refusal("The GM has closed that check.")
    return call


def _open_for(turn: Turn, call_id: int, character_id: int) -> tuple[Call, Character]:
    call, character = _open(turn, call_id), found(turn.store.characters.get(character_id), "character")
    who.require_control(turn, character)
    _require_unrolled(turn, call, character)
    return call, character


def _require_unrolled(turn: Turn, call: Call, character: Character) -> None:
    rolls = [entry for entry in turn.store.log.of_call(call.id) if not entry.voided]
    if call.total and report(turn, call).is_reached:
        raise Refusal("That check has reached its total.")
    if character.retired:
        raise Refusal(f"{character.name} has retired.")
    if not (call.for_everyone or character.id in call.invited):
        raise Refusal("This check was not called for your character.")
    # A latecomer may join, but a new character is no second try for its player.
    theirs = [] if character.id in call.invited else turn.store.characters.owned_by(character.owner_id or "")
    for entry in _this_round(turn, call, rolls):
        if entry.character_id in (character.id, *(each.id for each in theirs)):
            raise Refusal(f"{entry.name} has rolled for this check already.")
    limits.at_most(
        len(rolls) + 1, limits.CALLED_CHARACTERS, "rolls a check" if call.total else "characters a check"
    )


def _pressed_for(turn: Turn, call_id: int, character_id: int | None) -> tuple[Call, Character]:
    """The check's own card names no character."""
    if character_id:
        return _open_for(turn, call_id, character_id)
    call = _open(turn, call_id)
    return call, _next_to_roll(turn, call)


def _next_to_roll(turn: Turn, call: Call) -> Character:
    """Whom a press of Roll or Spend is for."""
    waiting = [character for character in report(turn, call).waiting if character.owner_id == turn.user.id]
    if waiting:
        return who.whole(turn, who.in_use(waiting) or waiting[0])
    owned = who.living(turn, turn.user.id)
    candidates = [character for character in owned if character.id in call.invited]
    if not candidates and turn.is_gm:
        raise Refusal(
            "This check is not for a character of yours. Roll for the rest rolls for those still waiting."
        )
    if not candidates and not call.for_everyone:
        raise Refusal("This check was not called for your character.")
    character = who.whole(turn, candidates[0]) if candidates else who.own(turn)
    _require_unrolled(turn, call, character)
    return character


def _ranks_needed(call: Call, character: Character) -> RanksNeeded | None:
    missing = notation.missing_traits(call.check, character.sheet)
    return RanksNeeded(call, character, tuple(missing)) if missing else None


def _roll(turn: Turn, call: Call, character: Character, spend: Bank) -> tuple[CallReport, Entry]:
    entry = _throw(turn, call, character, spend)
    return report(turn, call), entry


def _throw(turn: Turn, call: Call, character: Character, spend: Bank) -> Entry:
    check = replace(call.check, spend=spend) if spend and isinstance(call.check, TweakRoll) else call.check
    return make_roll(
        turn, notation.fit_any(check, reader_for(turn, character)), character, peril=call.peril, call=call
    )
