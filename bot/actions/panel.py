"""Gathering what a person's panel shows. Nothing here changes anything."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from bot.actions import (
    banks,
    calls,
    choosing,
    experience,
    items,
    journals,
    peril,
    references,
    story,
    undo,
    waits,
    who,
)
from bot.actions.fights import board
from bot.actions.throwing import reader_for
from bot.actions.turn import Turn
from core import limits, notation
from core.bank import Bank
from core.combat import standing_defence
from core.records.calls import CallReport
from core.records.choices import Choice, Prepared
from core.records.kinds import KINDS
from core.records.panel import Cast, Panel, skills_of
from core.records.party import Character
from core.records.stage import Bar
from core.records.waits import Wait
from core.refusal import Refusal
from core.systems import spent_on
from core.text import fold

_BUTTONS = 4
_IN_A_FORM = 25
_MISSED = 3
_BEATS_LOOKED_AT = 12
_LOOKED_BACK = 30
_ON_A_BUTTON = 30


def home(turn: Turn) -> Panel:
    with_sheets = [each for each in who.living(turn, turn.user.id) if each.has_sheet]
    character = who.whole_if_any(turn, who.in_use(with_sheets))
    since, _ = turn.store.log.last_act(turn.user.id)
    latest = turn.store.log.page(turn.viewer, None, limits.LARGEST_COUNT, newer=False, size=_LOOKED_BACK)
    news = (
        entry for entry in latest if since and entry.id > since and KINDS[entry.event.kind].reach != "log"
    )
    missed = [entry for entry in news if undo.whole_of(turn, entry) == entry]
    here, elsewhere = waits.of_caller(turn)
    waiting = sorted(here, key=lambda wait: wait.matter == "check_done")
    unread = story.catch_up(turn, most=_BEATS_LOOKED_AT)
    recent = tuple(each for each in unread.story.beats if since and each.id > since)
    return Panel(
        peril.as_seen_in(turn, turn.place),
        turn.is_gm,
        tuple(waiting),
        _answer(turn, waiting[0]) if waiting else None,
        elsewhere,
        character,
        banks.available(turn, character) if character else Bank(),
        tuple(islice(_usual(turn, character), _BUTTONS)) if character else (),
        tuple(reversed(missed[:_MISSED])),
        references.around(turn, missed),
        replace(unread.story, beats=recent),
        len(unread.story.beats) - len(recent) + len(unread.own),
        bool(character and journals.unread(turn, character)),
        bool(character and experience.can_afford_something(turn, character)),
        turn.store.sessions.running() is not None,
        tuple(Bar.of(each) for each in turn.store.notes.clocks() if each.shown and not each.is_full),
        turn.fight_id if character and turn.fighter(character.id) else None,
        tuple(turn.store.notes.awaited_histories()) if turn.is_gm else (),
        peril.endangered(turn),
        None if character else next(reversed(who.dead_of(turn, turn.user.id)), None),
        _conditions(turn, character) if character else (),
        items.unworn_armour(turn, character) if character else None,
    )


def _conditions(turn: Turn, character: Character) -> tuple[str, ...]:
    state = board.running(turn) if any(each.timer for each in character.conditions) else None
    left = state.rounds_left_of(character) if state else {}
    return tuple(each.label_with(left.get(each), in_brief=True) for each in character.conditions)


def _answer(turn: Turn, wait: Wait) -> Prepared | None:
    """The roll that would answer a check, unless its ranks have to be asked for first."""
    if wait.matter != "check" or not isinstance(wait.report, CallReport):
        return None
    if calls.ranks_needed(wait.report.call, who.by_id(turn, wait.character_id)):
        return None
    with suppress(Refusal):
        return choosing.prepare(turn, Choice("c", wait.report.call.id, wait.character_id))
    return None


def _usual(turn: Turn, character: Character) -> Iterator[str]:
    """Saved rolls, then the most used, then the best. None spends, and each still reads."""
    sheet, reader, seen = character.sheet, reader_for(turn, character), set()
    saved = (
        each.name for each in sheet.rolls if not each.is_ability and each.text != standing_defence(sheet)
    )
    best = (each.name for each in skills_of(character, turn.party.game))
    for text in chain(saved, turn.store.log.most_typed(character.id), best):
        if fold(text) not in seen and len(text) <= _ON_A_BUTTON:
            seen.add(fold(text))
            with suppress(Refusal):
                if not spent_on(notation.read(text, reader)):
                    yield text


def cast(turn: Turn, first_id: int = 0) -> Cast:
    turn.require_gm()
    here_first = sorted(who.playing(turn), key=lambda each: not turn.is_here(each))
    playing = [*filter(None, [turn.store.characters.listed(first_id)]), *here_first]
    players = dict.fromkeys((*playing, *turn.store.characters.of_players()))
    parts = (players, reversed(who.npcs(turn)))
    return Cast(
        turn.party, *(tuple(who.whole(turn, each) for each in islice(part, _IN_A_FORM)) for part in parts)
    )
