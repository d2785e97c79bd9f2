"""Free rolls: a player's own, plain dice, and the GM's behind the screen."""

from dataclasses import replace
from typing import Literal

from bot.actions import calls, entries, using, who
from bot.actions.throwing import make_roll, reader_for
from bot.actions.turn import Turn, found
from core import notation
from core.check import Check
from core.phrases import tr
from core.plain import INSPIRATION, PlainRoll
from core.records import events
from core.records.calls import Offer
from core.records.deeds import Targeting
from core.records.log import Audience, Entry, EntryReport
from core.records.party import Character
from core.refusal import Refusal
from core.systems import Roll
from core.text import fold
from core.tweak import TweakRoll
from core.victory import VictoryRoll

Mode = Literal["hidden", "open", "sound"]


def roll(turn: Turn, text: str, name: str | None, private: bool) -> EntryReport | Offer | Targeting:
    character = who.to_roll_as(turn, name)
    wanted = notation.read(text, reader_for(turn, character))
    if private or not isinstance(wanted, Check) or wanted.practice:
        return _roll(turn, wanted, character, text, private=private)
    aiming = using.typed_for(turn, character, wanted.saved_as, notation.without_preview(text))
    return (
        aiming or calls.offer(turn, character, wanted) or _roll(turn, wanted, character, text, private=False)
    )


def roll_sum(turn: Turn, text: str) -> EntryReport:
    character = who.whole_if_any(turn, who.in_use(who.living(turn, turn.user.id)))
    summed = notation.read_sum(text, reader_for(turn, character).sheet)
    return entries.report(turn, make_roll(turn, summed, character))


def again(turn: Turn, entry_id: int) -> EntryReport:
    """Repeat a roll from its text, so that today's sheet and conditions apply. It never spends."""
    entry = found(turn.store.log.get(entry_id))
    if not entry.roll or entry.user_id != turn.user.id or entry.audience == "gm":
        raise Refusal(tr("Only whoever made that roll can repeat it. You can make your own with /roll."))
    if entry.voided:
        raise Refusal(tr("That roll was undone. You can make another with /roll."))
    character = turn.store.characters.get(entry.character_id)
    if character:
        who.require_control(turn, character)
        if character.retired:
            raise Refusal(character.why_gone)
    repeated = entry.throw.roll
    if entry.deed:
        raise Refusal(tr("An ability needs a target. Press Use…, or type its name in /roll."))
    if isinstance(repeated, TweakRoll | VictoryRoll):
        reader = replace(reader_for(turn, character), system=repeated.system)
        repeated = notation.read(entry.logged.typed, reader, spending=False)
    elif isinstance(repeated, PlainRoll):
        repeated = repeated.with_values_from(reader_for(turn, character).sheet)
    _refuse_an_ability(repeated, character)
    return _roll(turn, repeated, character, entry.logged.typed, private=entry.audience == "roller")


def gm_roll(turn: Turn, text: str, mode: Mode | None, name: str | None) -> EntryReport | None:
    """Roll behind the screen. Returns None for a rattle with no result."""
    turn.require_gm()
    character = who.find(turn, name) if name else None
    typed = notation.without_preview(text)
    inspiration = _asks_inspiration(typed)
    if turn.party.peril_awaits_gm and not inspiration and mode not in (None, "open"):
        raise Refusal(
            tr("Dire Peril was declared for this roll, so it can only be open."),
            "mode:open",
            "/gm peril state:off",
        )
    if mode == "sound":
        turn.log(events.Happened("sound"), secret=True)
        return None
    wanted = read_for_gm(turn, character, typed)
    secret = mode == "hidden" or (
        mode is None and turn.party.peril != "on" and not turn.party.peril_awaits_gm
    )
    if not secret:
        _refuse_an_ability(wanted, character)
    audience: Audience | None = "gm" if secret else None
    if name and not secret:
        who.to_roll_as(turn, name)
    entry = make_roll(turn, wanted, character, typed=typed, audience=audience, claims_peril=not inspiration)
    return entries.report(turn, entry)


def _refuse_an_ability(roll: Roll, character: Character | None) -> None:
    """One that needs a target would be paid for here, and do nothing."""
    ability = (
        character.sheet.ability(roll.saved_as)
        if character and isinstance(roll, Check) and not roll.practice
        else None
    )
    if ability and ability.needs_a_target:
        raise Refusal(tr("{name} needs a target. Press Use…, or type its name in /roll.", name=ability.name))


def read_for_gm(turn: Turn, character: Character | None, typed: str) -> Roll:
    return INSPIRATION if _asks_inspiration(typed) else notation.read(typed, reader_for(turn, character))


def _asks_inspiration(typed: str) -> bool:
    return fold(typed) == "tweak"


def hidden(turn: Turn, entry_id: int) -> EntryReport:
    return entries.report(turn, _hidden(turn, entry_id))


def _hidden(turn: Turn, entry_id: int) -> Entry:
    turn.require_gm()
    entry = found(turn.store.log.get(entry_id))
    if not entry.is_hidden_roll:
        raise Refusal(
            tr("That roll was undone.") if entry.voided else tr("That roll has been revealed already.")
        )
    return entry


def reveal(turn: Turn, entry_id: int) -> EntryReport:
    entry = _hidden(turn, entry_id)
    if entry.is_waiting:
        raise Refusal(tr("That roll's 1s have to be settled first."))
    character = turn.store.characters.get(entry.character_id)
    # A roll whose character is gone was a copy's.
    is_an_npcs = character.is_npc if character else entry.character_id is not None
    here = turn.entry(entry.event)
    revealed = replace(
        entry.beside(here),
        name=who.face(turn, character).name if character and is_an_npcs else entry.name,
        number=turn.store.log.last_number() + 1 if turn.audience == "table" else None,
        event=replace(entry.logged, revealed=True, veiled=is_an_npcs),
    )
    return entries.report(turn, turn.amend(revealed))


def _roll(turn: Turn, wanted: Roll, character: Character | None, text: str, *, private: bool) -> EntryReport:
    if private and isinstance(wanted, TweakRoll | VictoryRoll):
        wanted = replace(wanted, practice=True)
    for_real = isinstance(wanted, Check) and not wanted.practice
    entry = make_roll(
        turn,
        wanted,
        character,
        typed=notation.without_preview(text),
        audience="roller" if private else None,
        claims_peril=for_real,
        offer_effect=for_real,
    )
    return entries.report(turn, entry)
