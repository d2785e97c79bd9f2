"""Called checks: one card, and one roll from each character."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.actions import banks, entries, party, sheets, who
from bot.actions import peril as perils
from bot.actions.throwing import contest_reader, make_roll, peril_to_use, reader_for
from bot.actions.turn import Elsewhere, Turn, found
from core import answers, limits, notation
from core.answers import AnyCheck
from core.games import game_of
from core.gate import Public
from core.notation.fitting import check_pool, wounds
from core.phrases import tr
from core.plain import PlainRoll
from core.records import events
from core.records.calls import Call, CallReport, Offer, RanksNeeded, help_for
from core.records.choices import Choice
from core.records.log import Entry, EntryReport, Seen
from core.records.party import Character, CharacterReport, Listed
from core.records.reports import place_of
from core.refusal import Refusal
from core.sheet import Sheet, Trait, trait_key
from core.systems import Roll, spent_on
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_CLOSED_AT_A_TIME = 50


def open_call(
    turn: Turn, text: Public, stakes: Public, named: str | None, against: Public, total: int
) -> tuple[CallReport, list[CharacterReport]]:
    """Call a check. Returns its card, and how its characters stand, for the GM's eyes."""
    turn.require_gm()
    named = None if who.means_everyone(named) else named
    invited = who.find_several(turn, named) if named else who.present(turn)
    if named:
        limits.at_most(len(invited), limits.CALLED_CHARACTERS, "The limit is {most:,} characters a check.")
    for each in invited:
        turn.require_within_earshot(each)
    check = notation.parse(text, reader_for_many(turn, invited))
    if isinstance(check, PlainRoll):
        raise Refusal(
            tr("A called check is a roll of the party's system, not plain dice."), "jump vs 7", "dex+dodge -2"
        )
    if spent_on(check) or (isinstance(check, VictoryRoll) and check.wyrd):
        raise Refusal(tr("Each player chooses what to spend. Leave “spend” out."))
    if (against or total) and not game_of(check.system).has_contests:
        raise Refusal(
            tr("Only victory checks are contested or sustained. A tweak check can need several successes."),
            "climb need 3",
        )
    peril = bool([turn.make(move) for move in peril_to_use(turn)])
    # The bot cannot see who is in a private thread, so without a group a check waits only for those named.
    awaited = invited[: limits.CALLED_CHARACTERS] if named or turn.is_at_a_table else []
    call = Call(
        id=turn.store.calls.new_id(),
        check=check,
        stakes=stakes,
        for_everyone=not named,
        invited=tuple(character.id for character in awaited),
        peril=peril,
        against_id=_oppose(turn, against, peril).id if against else None,
        total=total,
        in_private=turn.audience == "thread",
        channel_id=turn.caller.channel_id,
        group_id=turn.group_id,
    )
    turn.log(events.Called("call", check))
    turn.touch("call", call.id)
    opened = report(turn, turn.store.calls.save(call))
    return opened, [party.describe(turn, who.whole(turn, each)) for each in awaited]


def _oppose(turn: Turn, typed: str, peril: bool) -> Entry:
    """`6+3`, or `Guard: observe` from an NPC's sheet."""
    name, _, text = (part.strip() for part in typed.rpartition(":"))
    limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    npc = who.one_of(turn, who.look_up(turn, name, who.npcs(turn)), name) if name else None
    try:
        roll = notation.read_contest_roll(text, contest_reader(turn, npc))
    except Refusal as refusal:
        raise Refusal(
            tr("The opposition cannot roll that. {cause}", cause=refusal.cause),
            "against:6+3",
            "against:Guard: observe",
        ) from refusal
    name = who.public_name(turn, npc, name) if npc else name or "The opposition"
    return make_roll(turn, roll, npc, name=name, peril=peril, offer_effect=False, is_free=True)


def reader_for_many(turn: Turn, listed: Sequence[Listed]) -> notation.Reader:
    """A reader that knows all these characters' traits, so that a slip is caught before anyone rolls."""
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
    """Offer a typed roll as the answer to a check, once and before any die is thrown."""
    if (
        not isinstance(roll, TweakRoll | VictoryRoll)
        or roll.practice
        or not answers.tested(roll)
        or character.owner_id != turn.user.id
    ):
        return None
    for call in turn.store.calls.latest_open(limits.OPEN_MATTERS):
        is_public_here = turn.audience == "table" and turn.party.group(call.group_id) == turn.group
        is_here = call.channel_id == turn.caller.channel_id if call.in_private else is_public_here
        if not is_here or not _may_answer(turn, call, character):
            continue
        asked = character.sheet.get(called := answers.tested(call.check))
        is_same = trait_key(asked.name if asked else called) == trait_key(answers.tested(roll))
        if is_same and call.check.system == roll.system:
            with suppress(Refusal):
                offered = _offer_of(turn, call, character, answers.as_typed(call.check, roll))
                if turn.store.notices.add_once(turn.user.id, f"offer {call.id} {character.id}"):
                    return offered
        break
    return None


def _offer_of(turn: Turn, call: Call, character: Character, check: AnyCheck) -> Offer:
    roll = roll_of(turn, call, character, check)
    banks.require(turn, character, spent_on(roll))
    return Offer(call, character, check, roll, turn.party.rules)


def accept(turn: Turn, offered: Offer) -> EntryReport | Offer:
    """Throw a typed roll as the answer to a check, or offer it again if it is no longer what was shown."""
    call, character = open_for(turn, offered.call.id, offered.character.id)
    now = _offer_of(turn, call, character, offered.check)
    return entries.report(turn, answer(turn, call, character, now.roll)) if now.roll == offered.roll else now


def _may_answer(turn: Turn, call: Call, character: Character) -> bool:
    if character.id in call.invited:
        return any(each.id == character.id for each in report(turn, call).waiting)
    return call.in_private and call.for_everyone and not call.group_id


def press_roll(
    turn: Turn, call_id: int, character_id: int | None
) -> tuple[CallReport, EntryReport] | RanksNeeded:
    call, character = _pressed_for(turn, call_id, character_id)
    return ranks_needed(call, character) or _roll(turn, call, character)


def press_adjust(turn: Turn, call_id: int, character_id: int | None) -> Choice | RanksNeeded:
    call, character = _pressed_for(turn, call_id, character_id)
    return ranks_needed(call, character) or Choice("c", call.id, character.id)


def ranks_to_add(turn: Turn, call_id: int, character_id: int) -> RanksNeeded:
    call, character = open_for(turn, call_id, character_id)
    if not (missing := notation.missing_traits(call.check, character.sheet)):
        raise Refusal(tr("{name} is on that sheet already.", name=call.check.skill.name))
    return RanksNeeded(call, character, tuple(missing))


def learn_ranks(turn: Turn, call_id: int, character_id: int, values: Mapping[str, int | None]) -> None:
    """Keep the ranks that a player was asked for, so that they are asked once. Blank means unskilled."""
    call, character = open_for(turn, call_id, character_id)
    missing = notation.missing_traits(call.check, character.sheet)
    traits = []
    for name in missing:
        is_skill = name == call.check.skill.name
        value = values.get("skill" if is_skill else "attribute")
        if value is None and not is_skill:
            raise Refusal(tr("{name} needs a number: even an unskilled roll uses it.", name=name))
        traits.append(Trait(name, value or 0))
    if traits:
        sheets.save_sheet(turn, character, character.sheet.with_traits(traits), for_call=call.id)


def roll_with_ranks(
    turn: Turn, call_id: int, character_id: int, values: Mapping[str, int | None]
) -> tuple[CallReport, EntryReport]:
    learn_ranks(turn, call_id, character_id, values)
    return _roll(turn, *open_for(turn, call_id, character_id))


def roll_for_the_rest(turn: Turn, call_id: int) -> tuple[CallReport, list[EntryReport], list[str]]:
    """Roll for everybody whom a check awaits. Returns the card, the rolls, and why any were left out."""
    turn.require_gm()
    call = still_open(turn, call_id)
    waiting = report(turn, call).waiting
    if not waiting:
        raise Refusal(tr("Nobody is left to roll for."))
    rolled, problems = [], []
    for character in (who.by_id(turn, each.id) for each in waiting):
        if call.total and report(turn, call).is_reached:
            break
        try:
            if call.total:
                require_unrolled(turn, call, character)
            rolled.append(entries.report(turn, answer(turn, call, character, roll_of(turn, call, character))))
        except Refusal as refusal:
            problems.append(f"{character.name}: {refusal.cause}")
    return report(turn, call), rolled, problems


def close(turn: Turn, call_id: int) -> CallReport:
    turn.require_gm()
    call = still_open(turn, call_id)
    call = turn.store.calls.save(replace(call, closed=True, absent=report(turn, call).waiting))
    turn.log(events.Called("call_closed", call.check))
    turn.touch("call", call.id)
    return report(turn, call)


def admit_newcomers(turn: Turn) -> None:
    """Add whoever has just come into play to the latest check for everyone, and to any unfinished one."""
    calls = turn.store.calls
    unfinished = set(calls.awaiting_rolls(limits.OPEN_MATTERS))
    for call in calls.latest_open(limits.OPEN_MATTERS):
        if (
            not call.for_everyone
            or call.in_private
            or call.group_id
            or not (call.id in unfinished or call.id == calls.last_id())
        ):
            continue
        rolled = {entry.character_id for entry in turn.store.log.of_call(call.id) if not entry.voided}
        invited = filter(None, map(turn.store.characters.listed, call.invited))
        represented = {each.owner_id for each in invited if not each.retired or each.id in rolled}
        newcomers = (each for each in who.playing(turn) if each.owner_id not in represented)
        _invite(turn, call, *(each for each in newcomers if _is_awaited(turn, call, each)))


def _invite(turn: Turn, call: Call, *characters: Listed) -> None:
    invited = tuple(dict.fromkeys((*call.invited, *(each.id for each in characters))))[
        : limits.CALLED_CHARACTERS
    ]
    if invited != call.invited:
        turn.touch("call", turn.store.calls.save(replace(call, invited=invited)).id)


def report(turn: Turn, call: Call) -> CallReport:
    log = turn.store.log
    rolls, against = log.of_call(call.id), turn.store.log.seen(call.against_id)
    rolled = {entry.character_id for entry in _this_round(turn, call, rolls)}
    unrolled = (turn.store.characters.listed(invited) for invited in call.invited if invited not in rolled)
    waiting = tuple(who.face(turn, each) for each in unrolled if each and _is_awaited(turn, call, each))
    helped = (turn.store.characters.listed(each.logged.helps) for each in rolls if each.logged.helps)
    state = CallReport(
        turn.party,
        call,
        tuple(map(Seen.of, rolls)),
        waiting if call.absent is None else call.absent,
        None if against and against.voided else against,
        log.consequences_of(rolls),
        ranks_added=tuple(each for each in log.of_call(call.id, "sheet") if _is_told_on(call, each)),
        helped_names={each.id: who.face(turn, each).name for each in helped if each},
    )
    state = replace(state, waiting=()) if state.is_reached else state
    if state.awaits_rolls:
        party = perils.as_seen_in(turn, place_of(state))
        return replace(state, peril_reason=party.peril_reason if party.peril == "on" else "")
    return replace(state, peril_reason=entries.peril_reason(turn, state.rolls[-1]) if state.rolls else "")


def _is_awaited(turn: Turn, call: Call, character: Listed) -> bool:
    """One who is away, or with another group, is awaited only if the GM named them."""
    is_absent = character.away or not turn.party.has_in(call.group_id, character.id)
    return not (character.retired or (is_absent and call.for_everyone))


def _is_told_on(call: Call, edit: Entry) -> bool:
    """Whether all who see a check's card may know of an edit to a sheet."""
    is_seen = edit.audience == "table" or (edit.audience == "thread" and edit.channel_id == call.channel_id)
    return is_seen and not edit.voided


def left_open(turn: Turn) -> list[Call]:
    """The latest open checks that the whole table saw, whether or not everybody has rolled."""
    turn.require_gm()
    return [call for call in turn.store.calls.latest_open(_CLOSED_AT_A_TIME) if not call.in_private]


def close_those_left_open(turn: Turn, up_to: int) -> int:
    """Close the checks that were open when the GM was asked. Returns how many."""
    turn.require_whole_table()
    if not (closed := [close(turn, call.id) for call in left_open(turn) if call.id <= up_to]):
        raise Refusal(tr("Those checks are closed already."))
    return len(closed)


def _this_round(turn: Turn, call: Call, rolls: list[Entry]) -> list[Entry]:
    """In a sustained check, everybody may roll again once all have rolled."""
    standing = [entry for entry in rolls if not entry.voided]
    if not call.total:
        return standing
    counts = Counter(entry.character_id for entry in standing)
    invited = filter(None, map(turn.store.characters.listed, call.invited))
    rounds = min(
        (counts[each.id] for each in invited if _is_awaited(turn, call, each)), default=len(standing)
    )
    return [entry for entry in standing if counts[entry.character_id] > rounds]


def still_open(turn: Turn, call_id: int) -> Call:
    call = found(turn.store.calls.get(call_id))
    if call.closed:
        raise Refusal(tr("The GM has closed that check."))
    return call


def open_for(turn: Turn, call_id: int, character_id: int) -> tuple[Call, Character]:
    call, character = still_open(turn, call_id), found(turn.store.characters.get(character_id))
    who.require_control(turn, character)
    require_unrolled(turn, call, character)
    return call, character


def require_unrolled(turn: Turn, call: Call, character: Character, *, to_help: bool = False) -> None:
    """Refuse a character who may not answer this check.

    Anybody may help, whomever the check was called for.
    """
    rolls = [entry for entry in turn.store.log.of_call(call.id) if not entry.voided]
    if call.total and report(turn, call).is_reached:
        raise Refusal(tr("That check has reached its total."))
    if character.retired:
        raise Refusal(character.why_gone)
    if not (call.for_everyone or character.id in call.invited or to_help):
        raise Refusal(tr("This check was not called for your character."))
    is_named = character.id in call.invited and not call.for_everyone
    if not (
        is_named
        or character.is_npc
        or (call.in_private and not call.group_id)
        or turn.party.has_in(call.group_id, character.id)
    ):
        raise Elsewhere(character)
    # A latecomer may join, but a new character is no second try for its player.
    theirs = [] if character.id in call.invited else turn.store.characters.owned_by(character.owner_id or "")
    for entry in _this_round(turn, call, rolls):
        if entry.character_id in (character.id, *(each.id for each in theirs)):
            raise Refusal(tr("{name} has rolled for this check already.", name=entry.name))
    if call.total:
        limits.at_most(len(rolls) + 1, limits.CALLED_CHARACTERS, "The limit is {most:,} rolls a check.")
    limits.at_most(len(rolls) + 1, limits.CALLED_CHARACTERS, "The limit is {most:,} characters a check.")


def _pressed_for(turn: Turn, call_id: int, character_id: int | None) -> tuple[Call, Character]:
    """The check's own card names no character."""
    if character_id:
        return open_for(turn, call_id, character_id)
    call = still_open(turn, call_id)
    return call, _next_to_roll(turn, call)


def _next_to_roll(turn: Turn, call: Call) -> Character:
    """Whom a press of Roll or Adjust… is for."""
    owned, awaited = who.living(turn, turn.user.id), {each.id for each in report(turn, call).waiting}
    if waiting := [character for character in owned if character.id in awaited]:
        return who.whole(turn, who.in_use(waiting) or waiting[0])

    candidates = [character for character in owned if character.id in call.invited]
    if not candidates and turn.is_gm:
        raise Refusal(
            tr("This check is not for a character of yours. Roll for the rest rolls for those still waiting.")
        )
    if not candidates and not call.for_everyone:
        raise Refusal(tr("This check was not called for your character."))
    character = who.whole(turn, candidates[0]) if candidates else who.own(turn)
    require_unrolled(turn, call, character)
    return character


def ranks_needed(call: Call, character: Character) -> RanksNeeded | None:
    """What a player has to be asked before rolling.

    A missing skill is rolled unskilled. An attribute is asked for, and so is all if there is no sheet.
    """
    missing = notation.missing_traits(call.check, character.sheet)
    can_roll = not missing or (character.has_sheet and missing == [call.check.skill.name])
    return None if can_roll else RanksNeeded(call, character, tuple(missing))


def _roll(turn: Turn, call: Call, character: Character) -> tuple[CallReport, EntryReport]:
    entry = answer(turn, call, character, roll_of(turn, call, character))
    return report(turn, still_open(turn, call.id)), entries.report(turn, entry)


def roll_of(turn: Turn, call: Call, character: Character, check: AnyCheck | None = None) -> AnyCheck:
    """A check with one character's ranks, conditions and help. `check` is the call as they changed it."""
    roll = notation.fit_any(check or call.check, reader_for(turn, character))
    if helping := help_for(character.id, turn.store.log.of_call(call.id)):
        check_pool(roll := answers.helped(roll, helping.throw))
    return roll


def answer(turn: Turn, call: Call, character: Character, roll: TweakRoll | VictoryRoll) -> Entry:
    _invite(turn, call, character)
    return make_roll(turn, roll, character, peril=call.peril, call=call)
