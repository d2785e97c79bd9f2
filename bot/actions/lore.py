"""Items' hidden histories. Nothing but a success may differ between an item with one and an item without."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.actions import bags, prep, who
from bot.actions.throwing import make_roll
from bot.actions.turn import Turn
from core import limits, notation
from core.bag import Item, Things
from core.check import Modifier, Rating
from core.cues import read_goods
from core.phrases import tr
from core.reading.quantities import same_thing
from core.records import events, illustrations
from core.records.adventures import NoteReport
from core.records.bags import Study
from core.records.copies import Copy
from core.records.moves import Knowledge, Move
from core.records.party import Character
from core.records.prep import History
from core.refusal import Refusal
from core.text import capitalised
from core.throw import SUCCESSES, Throw
from core.tweak import TweakRoll
from core.victory import VictoryRoll

_DEFAULT_SKILL = "Arcana"
_DEFAULT_ATTRIBUTE = "Wits"


def draft(
    turn: Turn, item_name: str, whose: str | None, skill: str | None, difficulty: int | None
) -> History:
    """The item's history as it would be with these changes."""
    item = bags.find_anywhere(turn, item_name, whose)
    usual = turn.party.rules.base_target if turn.party.game.has_targets else 0
    new = History(
        id=turn.store.notes.next_id(),
        kind="lore",
        title=item.name,
        item_id=item.id,
        skill=_DEFAULT_SKILL,
        difficulty=usual,
    )
    history = next(iter(turn.store.notes.histories_of(item.id)), new)
    return replace(
        history,
        skill=capitalised(skill or history.skill),
        difficulty=history.difficulty if difficulty is None else difficulty,
    )


def write(
    turn: Turn, item_name: str, text: str | None, skill: str | None, difficulty: int | None
) -> NoteReport:
    """Save an item's history.

    Tries already made stand: reopening just this item would show that it has a history.
    """
    old = draft(turn, item_name, None, skill, difficulty)
    stored = turn.store.notes.get(old.id)
    report = prep.keep(
        turn,
        replace(old.with_copies(), id=old.id if stored else turn.store.notes.new_id(), text=text or old.text),
    )
    return replace(report, replaced=old if stored and text and text != old.text else None)


def allow_another_try(turn: Turn, item_name: str) -> Item:
    item = bags.find_anywhere(turn, item_name, None)
    for history in turn.store.notes.histories_of(item.id):
        turn.store.notes.save(replace(history, tried_by=()))
    return turn.store.items.save(replace(item, studied_by=()))


def study(turn: Turn, item_name: str, whose: str | None) -> Study:
    character = who.find_controlled(turn, whose)
    item = bags.item_in(bags.bag_of(turn, character), item_name)
    player = character.owner_id or turn.user.id
    histories = turn.store.notes.histories_of(item.id) or _awaiting(turn, item)
    learned_all = (
        sum(player in each.tried_by and each.is_known_to(character) for each in histories) >= item.quantity
    )
    if player in item.studied_by or learned_all:
        raise Refusal(tr("You have had your try at {name}. A GM can allow another.", name=item.name))
    if turn.party.game.has_attributes and not character.sheet.get(_DEFAULT_ATTRIBUTE):
        raise Refusal(
            tr(
                "Studying takes {default_attribute}, which is not on the sheet.",
                default_attribute=_DEFAULT_ATTRIBUTE,
            ),
            "/sheet set traits:wits 6",
        )
    turn.log(events.Handled("item_studied", (Things(item.name),)), character, secret=True)
    # The history keeps its own count of tries, so that restacking the item wins no second one.
    for history in histories:
        if player not in history.tried_by and not history.is_known_to(character):
            turn.store.notes.save(replace(history, tried_by=_and(history.tried_by, player)))
            roll, learning = _roll(turn, history, character), partial(_learning, history, character)
            entry = make_roll(turn, roll, character, audience="gm", offer_effect=False, causing=learning)
            if entry.outcome in SUCCESSES:
                return Study(character, item, (_copy_of(history), entry))
    # Only a failure ends a player's tries at a stack, since another of it may have a history too.
    turn.store.items.save(replace(item, studied_by=_and(item.studied_by, player)))
    return Study(character, item)


def _awaiting(turn: Turn, item: Item) -> list[History]:
    """An outline's history goes to the first item of its name to be studied, unless loot will bring one."""
    notes = turn.store.notes
    history = next((each for each in notes.waiting_histories() if same_thing(each.title, item.name)), None)
    if not history:
        return []
    if turn.read(_is_listed, history.title, notes.unsent_loot()):
        return []
    notes.save(history := replace(history, item_id=item.id, place=item.quantity - 1))
    return [history]


def _is_listed(name: str, lists: Sequence[str]) -> bool:
    for text in lists:
        with suppress(Refusal):
            if any(same_thing(name, each.things.name) for each in read_goods(text)[0]):
                return True
    return False


def _learning(history: History, character: Character, throw: Throw) -> list[Move]:
    return (
        [Knowledge(history.id, character.id, True, _copy_of(history))] if throw.outcome in SUCCESSES else []
    )


def _copy_of(history: History) -> Copy:
    """What a successful study gives. A history that is to check waits for a GM."""
    screening = history.screening
    if screening.is_to_check:
        return Copy(screening.title.passed, is_awaited=True)
    pictures = illustrations.for_players(history.pictures)
    return Copy(screening.title.passed, screening.text.passed, history.version, pictures=pictures)


def _and(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    return (*players, player)[-limits.CHARACTERS :]


def _roll(turn: Turn, history: History, character: Character) -> TweakRoll | VictoryRoll:
    """Never refused, since a refusal would show that there is a history."""
    sheet, rules = character.equipped, turn.party.rules
    trait = sheet.get(history.skill)
    skill = Rating(history.skill, min(trait.value, limits.POOL) if trait else 0)
    if turn.party.game.has_targets:
        tweak = TweakRoll(
            system="tweak",
            skill=skill,
            base_target=history.difficulty,
            crit_from=rules.crit_from,
            fail_to=rules.fail_to,
            label=history.screening.title.passed,
        )
        return notation.fit(tweak, sheet, character.conditions)
    attribute = trait.attribute if trait and sheet.get(trait.attribute) else _DEFAULT_ATTRIBUTE
    victory = VictoryRoll(
        system="victory",
        method="skilled",
        attribute=Rating(attribute, from_sheet=True),
        skill=skill,
        modifiers=(Modifier(-history.difficulty, "difficulty"),) if history.difficulty else (),
        label=history.screening.title.passed,
    )
    return notation.fit(victory, sheet, character.conditions)
