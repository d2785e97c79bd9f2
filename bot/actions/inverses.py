"""The opposite of each move, as far as it can still be made."""

from dataclasses import replace
from typing import assert_never

from bot.actions import banks, ledger, who
from bot.actions.turn import Turn
from core.bag import Things
from core.bank import Change, withdraw
from core.records.moves import (
    ConditionMove,
    ItemEdit,
    ItemMove,
    Knowledge,
    Move,
    NoteMove,
    Retirement,
    Rewrite,
    SheetMove,
    Wound,
)
from core.records.prep import History, Note, Revealable, Scene, for_the_log, rewritten
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_changes import taken_back
from core.text import fold

Inverse = tuple[list[Move], list[Move]]
"""The moves to make, and the part of the original that has to stay."""


def inverse(turn: Turn, move: Move) -> Inverse:
    match move:
        case Change():
            return _bank(turn, move)
        case SheetMove():
            return _sheet(turn, move)
        case ConditionMove():
            return _condition(turn, move)
        case Wound():
            return _wound(turn, move)
        case Retirement():
            return _retirement(turn, move)
        case ItemMove():
            return _items(turn, move)
        case ItemEdit():
            return _item_edit(turn, move)
        case Rewrite():
            return _rewrite(turn, move)
        case NoteMove():
            return _note(turn, move)
        case Knowledge():
            note = turn.store.notes.get(move.note_id)
            is_there = move.knower_id is None or turn.store.characters.get(move.knower_id)
            return _if(isinstance(note, Revealable) and is_there, replace(move, known=not move.known), move)
        case _:
            assert_never(move)


def _if(possible: object, opposite: Move, move: Move) -> Inverse:
    return ([opposite], []) if possible else ([], [move])


def _bank(turn: Turn, move: Change) -> Inverse:
    if not turn.store.characters.get(move.character_id):
        return [], []
    taken = withdraw(move.amount.gains, banks.sources(turn, move.character_id))
    used = sum((change.amount for change in taken), move.amount.gains)
    refund = [Change(move.character_id, move.amount.losses)] if move.amount.losses else []
    return [*taken, *refund], [Change(move.character_id, used)] if used else []


def _sheet(turn: Turn, move: SheetMove) -> Inverse:
    if not (character := turn.store.characters.get(move.character_id)):
        return [], [move]
    sheet, kept = taken_back(character.sheet, move.before, move.after)
    return (
        [ledger.sheet_move(character.id, character.sheet, sheet)] if sheet != character.sheet else [],
        [SheetMove(character.id, Sheet(), kept)] if kept != Sheet() else [],
    )


def _condition(turn: Turn, move: ConditionMove) -> Inverse:
    character = turn.store.characters.get(move.character_id)
    held = character.conditions if character else ()
    name_is_free = character and all(fold(each.name) != fold(move.condition.name) for each in held)
    return _if(
        move.condition in held if move.gained else name_is_free, replace(move, gained=not move.gained), move
    )


def _wound(turn: Turn, move: Wound) -> Inverse:
    """What has healed since does not heal twice."""
    if not (character := turn.store.characters.get(move.character_id)):
        return [], []
    track = character.sheet.vitality
    lost = min(max(-move.lost, -track.lost), track.left) if track else 0
    return [Wound(character.id, lost, -move.shield_hits)], []


def _retirement(turn: Turn, move: Retirement) -> Inverse:
    character = turn.store.characters.get(move.character_id)
    possible = character and character.retired == move.retired
    if character and possible and move.retired:
        possible = fold(character.name) not in who.taken_names(turn, npc=character.is_npc)
    return _if(possible, replace(move, retired=not move.retired), move)


def _items(turn: Turn, move: ItemMove) -> Inverse:
    store = turn.store
    if move.source_id and not (store.characters.get(move.source_id) or store.log.is_loot(move.source_id)):
        return [], [move]
    if move.target_id is None:
        return [ledger.kept_apart(store, replace(move, source_id=None, target_id=move.source_id))], []
    stack = store.items.stack(move.target_id, move.arriving.name)
    there = min(stack.quantity if stack else 0, move.things.quantity)
    gone: list[Move] = (
        [replace(move, things=Things(move.things.name, move.things.quantity - there))]
        if there < move.things.quantity
        else []
    )
    if not stack:
        return [], gone
    resized: list[Move] = []
    if move.restyled_from and (stack.units, stack.type) == (move.units, move.type):
        was = replace(stack.description, units=move.restyled_from[0], type=move.restyled_from[1])
        resized.append(ItemEdit(stack.holder_id, stack.description, was))
    back = ledger.leaving(store, stack, there, move.source_id)
    if move.source_id is None:
        # A gain takes plain things back before any that have a history.
        plain_below = stack.quantity - there - (len(store.notes.histories_of(stack.id)) - len(back.histories))
        own = tuple(each for each in back.histories if each[0] in dict(move.histories))
        others = tuple(each for each in back.histories if each not in own)
        back = replace(back, histories=own + others[plain_below:])
    units, type_ = move.restyled_from or (move.units, move.type)
    back = replace(back, units=units, type=type_)
    if move.source_id is None:
        return [*resized, back], gone
    home = ledger.kept_apart(store, replace(back, things=Things(move.things.name, there)))
    return [replace(back, arrives_as=home.arriving.name, used_by=move.used_by or back.used_by)], gone


def _item_edit(turn: Turn, move: ItemEdit) -> Inverse:
    stack, namesake = (turn.store.items.stack(move.holder_id, each.name) for each in (move.now, move.was))
    unchanged = stack and stack.description == move.now and namesake in (None, stack)
    return _if(unchanged, ItemEdit(move.holder_id, move.now, move.was), move)


def _rewrite(turn: Turn, move: Rewrite) -> Inverse:
    """What play did to a note stays. So does a note that was edited since, or that players have met."""
    notes = turn.store.notes
    earlier = {note.id: note for note in move.replaced}
    undone: list[Note] = []
    restored: list[Note] = []
    kept: list[Note] = []
    for note in move.written:
        before, now = earlier.pop(note.id, None), notes.get(note.id)
        is_known = isinstance(now, Revealable) and now.is_revealed
        is_in_play = is_known or (isinstance(now, Scene) and any(cue.sent for cue in now.cues))
        if not now or rewritten(now, note) != now or (is_in_play and not before):
            kept += [note] * bool(now)
            continue
        undone.append(now)
        restored += [rewritten(now, before)] if before else []
    restored += (_as_it_can_be(turn, note) for note in earlier.values() if not notes.get(note.id))
    opposite = Rewrite(tuple(undone), tuple(restored))
    return [opposite] * bool(undone or restored), [Rewrite((), tuple(kept))] * bool(kept)


def _as_it_can_be(turn: Turn, note: Note) -> Note:
    """Its item may have gone while it was away."""
    is_adrift = isinstance(note, History) and not turn.store.items.get(note.item_id)
    return replace(note, item_id=None) if isinstance(note, History) and is_adrift else note


def _note(turn: Turn, move: NoteMove) -> Inverse:
    notes, note = turn.store.notes, move.note
    if move.present:
        stands = notes.get(note.id)
        return ([removal(turn, stands)], []) if stands else ([], [move])
    if isinstance(note, Revealable):
        note = replace(
            note, known_by=tuple(each for each in note.known_by if turn.store.characters.get(each))
        )
    if isinstance(note, History) and note.item_id:
        note = _on_its_item(turn, note)
    note = replace(note, scene_id=note.scene_id if notes.get(note.scene_id) else None)
    strays = tuple(each.id for each in filter(None, map(notes.get, move.members)) if not each.scene_id)
    return _if(not notes.get(note.id), NoteMove(note, True, strays), move)


def _on_its_item(turn: Turn, history: History) -> History:
    """The stack that it was on or, if that has moved, the party's only one of that name."""
    items = turn.store.items
    stacks = list(filter(None, [items.get(history.item_id)])) or [
        each for each in items.all() if fold(each.name) == fold(history.title)
    ]
    if len(stacks) != 1:
        raise Refusal(
            f"“{history.title}” is gone, or is now in several bags, so its history has nothing to return to.",
            "/prep lore",
        )
    taken = {each.place for each in turn.store.notes.histories_of(stacks[0].id)}
    if (place := next((each for each in range(stacks[0].quantity) if each not in taken), None)) is None:
        raise Refusal(f"“{history.title}” has another history now. Remove that one first.", "/prep remove")
    return replace(history, item_id=stacks[0].id, place=place)


def removal(turn: Turn, note: Note) -> NoteMove:
    """A scene's clues stay."""
    return NoteMove(for_the_log(note), False, tuple(turn.store.notes.members_of(note.id)))
