"""Carrying out moves. Banks, sheets, conditions, items and what is known change in no other way."""

import re
from dataclasses import replace
from itertools import chain, count
from typing import assert_never

from bot.actions import counting
from bot.store.party_store import PartyStore
from core import combat, limits, tracks
from core.bag import Item, Things
from core.bank import Change
from core.records.copies import EVERYONE, Copy
from core.records.forgetting import Leaver
from core.records.moves import (
    Absence,
    ConditionMove,
    Debut,
    Ending,
    Handover,
    ItemEdit,
    ItemMove,
    Knowledge,
    Move,
    NoteMove,
    PerilUse,
    Retirement,
    Rewrite,
    SheetMove,
    Tick,
    Training,
    Wound,
)
from core.records.party import Character
from core.records.prep import Clock, History, Revealable
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text.item_stats import write_stats
from core.text import shortened
from core.tracks import Strain


def apply(store: PartyStore, move: Move, now: int) -> None:
    match move:
        case Change():
            store.characters.move_bank(move.character_id, move.amount)
        case SheetMove():
            present = _character(store, move.character_id).sheet
            notes = present.notes if move.before.notes == move.after.notes else move.after.notes
            sheet = tracks.counted_as(replace(move.after, notes=notes), present)
            store.characters.set_fields(move.character_id, sheet=sheet)
        case ConditionMove():
            others = tuple(
                each for each in _character(store, move.character_id).conditions if each != move.condition
            )
            limits.at_most(len(others) + move.gained, limits.CONDITIONS, "conditions a character")
            store.characters.set_fields(
                move.character_id, conditions=others + (move.condition,) * move.gained
            )
        case Strain():
            counting.apply(store, move)
        case Debut():
            _debut(store, move)
        case Wound() | PerilUse():
            raise ValueError("no new move is a wound, and the turn makes a move of the party's")
        case Retirement():
            _retire(store, move)
        case Absence():
            store.characters.set_fields(move.character_id, away=move.away)
        case Training():
            experience = _character(store, move.character_id).experience + move.experience
            limits.at_most(experience, limits.EXPERIENCE, "unspent experience a character")
            store.characters.set_fields(move.character_id, experience=experience)
        case Tick():
            _tick(store, move)
        case Handover():
            _hand_over(store, move)
        case ItemMove():
            _move_items(store, move, now)
        case ItemEdit():
            _edit_item(store, move)
        case Rewrite():
            _rewrite(store, move)
        case NoteMove():
            _move_note(store, move)
        case Ending():
            (_end_fight if move.ended else _resume_fight)(store, move)
        case Knowledge():
            _learn(store, move)
        case _:
            assert_never(move)


def leaving(store: PartyStore, stack: Item, quantity: int, target_id: int | None) -> ItemMove:
    """The last to join a stack is the first to leave it."""
    left = stack.quantity - quantity
    if left < 0:
        raise Refusal(
            f"That bag holds only {stack.quantity:,} of “{stack.name}”.", f"quantity:{stack.quantity}"
        )
    histories = tuple(
        (each.id, each.place - left) for each in store.notes.histories_of(stack.id) if each.place >= left
    )
    move = ItemMove(
        Things(stack.name, quantity),
        stack.holder_id,
        target_id,
        stack.units,
        stack.type,
        histories=histories,
        stats=stack.stats,
        used_by=stack.holder_id if stack.in_use else None,
        lineage=stack.identity if stack.stats.shield and not left else 0,
    )
    return kept_apart(store, move)


def kept_apart(store: PartyStore, move: ItemMove) -> ItemMove:
    name = move.things.name
    free = name if move.target_id is None else name_in(store, move.target_id, name, move.stats)
    return replace(move, arrives_as=None if free == name else free)


def name_in(store: PartyStore, holder_id: int, name: str, stats: Sheet) -> str:
    """Things never join a stack that does something else, which would lose or spread what they do."""
    does = write_stats(stats)
    mark = shortened(re.sub("^weapon |[()]", "", does) or "plain", limits.NAME_LENGTH - 10)
    others = (f"{name[: limits.NAME_LENGTH]} ({mark}){f' #{number}' * (number > 1)}" for number in count(1))
    for free in chain([name], others):
        there = store.items.stack(holder_id, free)
        if not there or write_stats(there.stats) == does:
            break
    return free


def _character(store: PartyStore, character_id: int) -> Character:
    if not (character := store.characters.get(character_id)):
        raise ValueError("a move names a character who is not stored")
    return character


def _retire(store: PartyStore, move: Retirement) -> None:
    character = _character(store, move.character_id)
    others = store.characters.owned_by(character.owner_id or "")
    in_use = not (move.retired or character.is_npc or any(other.in_use for other in others))
    store.characters.set_fields(
        character.id, retired=move.retired, in_use=in_use, dead=move.retired and move.by_death
    )


def _hand_over(store: PartyStore, move: Handover) -> None:
    """The receiver goes on with the character that they were playing, if they had one."""
    theirs = store.characters.owned_by(move.receiver_id)
    limits.at_most(len(theirs) + 1, limits.CHARACTERS_A_PLAYER, "characters a player")
    in_use = not any(each.in_use and each.has_sheet for each in theirs)
    store.characters.set_fields(move.character_id, owner_id=move.receiver_id, in_use=in_use)


def _debut(store: PartyStore, move: Debut) -> None:
    character = _character(store, move.character_id)
    played = character.id if move.made else move.instead_of
    for each in store.characters.owned_by(character.owner_id) if character.owner_id else ():
        store.characters.set_fields(each.id, in_use=each.id == played and (move.made or not each.retired))
    is_named = move.made or not move.was_called
    store.characters.set_fields(
        character.id,
        name=move.name if is_named else move.was_called,
        has_sheet=is_named,
        retired=not (move.made or move.was_called),
    )


def _end_fight(store: PartyStore, move: Ending) -> None:
    if not (fight := store.fights.running()):
        raise ValueError("a move ends a fight that is not running")
    last = (
        replace(
            each,
            name=each.name or character.name,
            health=combat.health(character.sheet) if fight.game.has_tracks else None,
        )
        for each in fight.fighters
        if (character := store.characters.get(each.character_id)) and not character.retired
    )
    # A round that has only just come round was not fought.
    rounds = max(fight.round - fight.is_between_rounds, 1)
    store.fights.save(replace(fight, fighters=tuple(last), round=rounds, pending=(), ended=True, front=None))
    for copy in move.copies:
        delete_copy(store, copy.id)


def delete_copy(store: PartyStore, character_id: int) -> None:
    while store.notes.forget(Leaver("", frozenset([character_id]))):
        pass
    store.characters.delete(character_id)


def _resume_fight(store: PartyStore, move: Ending) -> None:
    if not (fight := store.fights.get(move.fight_id)):
        raise ValueError("a move names a fight that is not stored")
    for copy in move.copies:
        store.characters.save(copy)
    limits.at_most(store.characters.count_of(npcs=True), limits.NPCS, "NPCs a party")
    fighters = (
        replace(each, name=each.name if character.is_npc else "", health=None)
        for each in fight.fighters
        if (character := store.characters.listed(each.character_id))
    )
    store.fights.save(
        replace(fight, fighters=tuple(fighters), round=move.round, pending=move.pending, ended=False)
    )


def _move_items(store: PartyStore, move: ItemMove, now: int) -> None:
    name, quantity = move.things.name, move.things.quantity
    source = None if move.source_id is None else store.items.stack(move.source_id, name)
    if source and source.quantity == quantity:
        store.items.delete(source.id)
    elif source:
        store.items.set_fields(source.id, quantity=source.quantity - quantity)
        _close_ranks(store, move, source.id, source.quantity - quantity)
    target = None if move.target_id is None else _join(store, move, move.target_id, source, now)
    for note_id, place in move.histories:
        # A history stays in the journals that hold it after its item is gone.
        if isinstance(history := store.notes.get(note_id), History):
            below = target.quantity - quantity if target else 0
            store.notes.save(replace(history, item_id=target.id if target else None, place=below + place))


def _close_ranks(store: PartyStore, move: ItemMove, stack_id: int, left: int) -> None:
    """Where plain things left from under those with a history, these move down."""
    staying = [each for each in store.notes.histories_of(stack_id) if each.id not in dict(move.histories)]
    free = (place for place in range(left) if all(each.place != place for each in staying))
    for history, place in zip((each for each in staying if each.place >= left), free, strict=False):
        store.notes.save(replace(history, place=place))


def _join(store: PartyStore, move: ItemMove, holder_id: int, source: Item | None, now: int) -> Item:
    items, studied_by = store.items, source.studied_by if source else ()
    if not (stack := items.stack(holder_id, move.arriving.name)):
        limits.at_most(items.count_held(holder_id) + 1, limits.ITEMS, "kinds of item a bag")
        limits.at_most(items.count() + 1, limits.PARTY_ITEMS, "kinds of item a party")
        return items.save(
            Item(
                id=items.new_id(),
                holder_id=holder_id,
                name=move.arriving.name,
                quantity=move.things.quantity,
                units=move.units,
                type=move.type,
                added_at=now,
                studied_by=studied_by,
                stats=move.stats,
                lineage=move.lineage,
                in_use=move.used_by == holder_id and _can_be_worn(store, holder_id, move.stats),
            )
        )
    stack = replace(stack, quantity=stack.quantity + move.things.quantity)
    limits.at_most(stack.quantity, limits.QUANTITY, "of one item")
    items.set_fields(stack.id, quantity=stack.quantity)
    if source:
        # A stack counts as studied by those who have studied all that is in it.
        return items.save(
            replace(stack, studied_by=tuple(user for user in studied_by if user in stack.studied_by))
        )
    return items.save(replace(stack, units=move.units, type=move.type)) if move.restyled_from else stack


def _can_be_worn(store: PartyStore, holder_id: int, stats: Sheet) -> bool:
    used = store.items.in_use_by(holder_id)
    return len(used) < limits.ITEMS_IN_USE and not any(each.takes_the_place_of(stats) for each in used)


def _edit_item(store: PartyStore, move: ItemEdit) -> None:
    if not (stack := store.items.stack(move.holder_id, move.was.name)):
        raise ValueError("a move names an item that is not stored")
    store.items.save(replace(stack, name=move.now.name, units=move.now.units, type=move.now.type))
    store.items.set_fields(
        stack.id, stats=tracks.counted_as(move.now.stats, stack.stats), in_use=move.now.in_use
    )


def _rewrite(store: PartyStore, move: Rewrite) -> None:
    staying = {note.id for note in move.written}
    for note in move.replaced:
        if note.id not in staying:
            store.notes.remove(note)
    for note in move.written:
        store.notes.save(note)
    limits.at_most(store.notes.count(), limits.NOTES, "notes a party")


def _move_note(store: PartyStore, move: NoteMove) -> None:
    if move.present:
        limits.at_most(store.notes.count() + 1, limits.NOTES, "notes a party")
        store.notes.save(move.note)
    else:
        store.notes.delete(move.note.id)
    for member in filter(None, map(store.notes.get, move.members)):
        store.notes.save(replace(member, scene_id=move.note.id if move.present else None))


def _tick(store: PartyStore, move: Tick) -> None:
    if not isinstance(clock := store.notes.get(move.note_id), Clock):
        raise ValueError("a move names a note that is no clock")
    moved = min(max(clock.filled + move.ticks, 0), clock.steps) - clock.begins
    store.notes.save(replace(clock, moved=moved, shown=clock.shown if move.shown is None else move.shown))


def _learn(store: PartyStore, move: Knowledge) -> None:
    if not isinstance(note := store.notes.get(move.note_id), Revealable):
        raise ValueError("a move names a note that cannot be known")
    held, holder = note.held, move.knower_id or EVERYONE
    if move.known:
        note = note if note.is_revealed else replace(note, found_in=store.notes.current_scene_id())
        held[holder] = move.copy or Copy(note.title, note.wording.text, note.version)
    else:
        held.pop(holder, None)
    store.notes.save(note.held_as(held))
