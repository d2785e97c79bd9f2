"""Gathering what a person's panel shows. Nothing here changes anything."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from bot.actions import banks, calls, history, undo, waits, who
from bot.actions.throwing import reader_for
from bot.actions.turn import Turn
from bot.store.log import Viewer
from core import limits, notation
from core.bank import Bank
from core.combat import standing_defence
from core.records.panel import Adjusted, Adjustment, Cast, Panel, skills_of
from core.records.party import Character
from core.refusal import Refusal
from core.text import fold
from core.tweak import TweakRoll

_BUTTONS = 4
_IN_A_FORM = 25
_MISSED = 3
_LOOKED_BACK = 30
_HOUSEKEEPING = ("sheet", "rules", "containers", "call_closed")
_ON_A_BUTTON = 30


def home(turn: Turn) -> Panel:
    with_sheets = [each for each in who.living(turn, turn.user.id) if each.has_sheet]
    character = who.whole_if_any(turn, who.in_use(with_sheets))
    since, _ = turn.store.log.last_act(turn.user.id)
    latest = turn.store.log.page(
        Viewer(turn.is_gm, turn.caller.channel_id), None, limits.LARGEST_COUNT, newer=False, size=_LOOKED_BACK
    )
    news = (entry for entry in latest if since and entry.id > since and entry.event.kind not in _HOUSEKEEPING)
    missed = [entry for entry in news if undo.whole_of(turn, entry) == entry]
    fight = turn.store.fights.running()
    return Panel(
        turn.party,
        turn.is_gm,
        tuple(waits.of_caller(turn)),
        character,
        banks.available(turn, character) if character else Bank(),
        tuple(islice(_usual(turn, character), _BUTTONS)) if character else (),
        tuple(reversed(missed[:_MISSED])),
        len(missed) > _MISSED,
        history.around(turn, missed),
        fight.id if fight and character and fight.fighter(character.id) else None,
    )


def _usual(turn: Turn, character: Character) -> Iterator[str]:
    """Saved rolls, then the most used, then the best. None spends, and each still reads."""
    sheet, reader, seen = character.sheet, reader_for(turn, character), set()
    saved = (each.name for each in sheet.rolls if each.text != standing_defence(sheet))
    best = (each.name for each in skills_of(character, turn.party.system))
    for text in chain(saved, turn.store.log.most_typed(character.id), best):
        if fold(text) not in seen and len(text) <= _ON_A_BUTTON:
            seen.add(fold(text))
            with suppress(Refusal):
                roll = notation.read(text, reader)
                if not (isinstance(roll, TweakRoll) and roll.spend):
                    yield text


def adjust(turn: Turn, character_id: int, adjustment: Adjustment) -> Adjusted:
    character = who.by_id(turn, character_id)
    who.require_control(turn, character)
    roll, _ = notation.read_for_odds(
        adjustment.text, None, reader_for(turn, character), reader_for(turn, None)
    )
    return Adjusted(turn.party, character, banks.available(turn, character), adjustment, roll)


def cast(turn: Turn) -> Cast:
    turn.require_gm()
    playing = calls.everyone(turn)
    players = dict.fromkeys((*playing, *turn.store.characters.of_players()))
    parts = (players, reversed(turn.store.characters.npcs()))
    return Cast(
        turn.party, *(tuple(who.whole(turn, each) for each in islice(part, _IN_A_FORM)) for part in parts)
    )
