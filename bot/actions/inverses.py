"""The opposite of each move, as far as it can still be made."""

from dataclasses import replace
from typing import assert_never

from bot.actions import banks, counting, ledger, who
from bot.actions.turn import Turn
from core import tracks
from core.bag import Things
from core.bank import Change, withdraw
from core.records import events
from core.records.copies import EVERYONE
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
from core.records.prep import Clock, History, Note, Revealable, Scene, for_the_log, rewritten
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_changes import carried_over
from core.sheet_text.edit import entries_of
from core.text import fold
from core.tracks import Strain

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
        case Strain():
            # It has no opposite: its track is worked out again without it.
            return [], []
        case Wound():
            return _wound(turn, move)
        case Debut():
            return _debut(turn, move)
        case PerilUse():
            return _peril(turn, move)
        case Retirement():
            return _retirement(turn, move)
        case Absence():
            character = turn.store.characters.get(move.character_id)
            return _if(character and character.away == move.away, replace(move, away=not move.away), move)
        case Tick():
            shown = None if move.shown is None else not move.shown
            return _if(turn.store.notes.get(move.note_id), Tick(move.note_id, -move.ticks, shown), move)
        case Training():
            return _training(turn, move)
        case Handover():
            character = turn.store.characters.get(move.character_id)
            back = Handover(move.character_id, move.receiver_id, move.giver_id)
            return _if(character and character.owner_id == move.receiver_id, back, move)
        case ItemMove():
            return _items(turn, move)
        case ItemEdit():
            return _item_edit(turn, move)
        case Rewrite():
            return _rewrite(turn, move)
        case NoteMove():
            return _note(turn, move)
        case Ending():
            return _ending(turn, move)
        case Knowledge():
            return _knowledge(turn, move)
        case _:
            assert_never(move)


def _if(possible: object, opposite: Move, move: Move) -> Inverse:
    return ([opposite], []) if possible else ([], [move])


def _ending(turn: Turn, move: Ending) -> Inverse:
    """Only the last fight can be taken up again, and it is ended again only if nobody has acted since."""
    fight = turn.store.fights.get(turn.store.fights.last_id())
    if not fight or (fight.id, fight.step, fight.ended) != (move.fight_id, move.step, move.ended):
        if move.ended:
            raise Refusal("Another fight has begun since, so that one stays over.")
        raise Refusal("That fight has gone on since. End it from its own controls.")
    if not move.ended and any(turn.store.items.held_by(copy.id) for copy in move.copies):
        raise Refusal("A foe has been given something since. End the fight from its own controls.")
    return [replace(move, ended=not move.ended)], []


def _knowledge(turn: Turn, move: Knowledge) -> Inverse:
    note = turn.store.notes.get(move.note_id)
    if not isinstance(note, Revealable) or (move.knower_id and not turn.store.characters.get(move.knower_id)):
        return [], [move]
    present = note.held.get(move.knower_id or EVERYONE)
    if move.had:
        return _if(present == move.copy, replace(move, copy=move.had, had=move.copy), move)
    return [replace(move, known=not move.known, copy=present or move.copy)], []


def _bank(turn: Turn, move: Change) -> Inverse:
    if not turn.store.characters.get(move.character_id):
        return [], []
    taken = withdraw(move.amount.gains, banks.sources(turn, move.character_id))
    used = sum((change.amount for change in taken), move.amount.gains)
    refund = [Change(move.character_id, move.amount.losses)] if move.amount.losses else []
    return [*taken, *refund], [Change(move.character_id, used)] if used else []


def _training(turn: Turn, move: Training) -> Inverse:
    """Reverse a change of experience. A gift cannot be taken back once any of it is spent."""
    if not (character := turn.store.characters.get(move.character_id)):
        return [], []
    if character.experience < move.experience:
        raise Refusal(f"{character.name} has spent some of that experience. Undo their improvement first.")
    return [replace(move, experience=-move.experience)], []


def _sheet(turn: Turn, move: SheetMove) -> Inverse:
    if not (character := turn.store.characters.get(move.character_id)):
        return [], [move]
    sheet, kept = carried_over(*map(tracks.uncounted, (character.sheet, move.after, move.before)))
    made = counting.sheet_moves(replace(character, sheet=tracks.uncounted(character.sheet)), sheet)
    made += _old_counts(character.id, character.sheet, move.after, move.before)
    return made, [SheetMove(character.id, Sheet(), kept)] if kept != Sheet() else []


def _old_counts(
    holder_id: int, present: Sheet, was: Sheet, back_to: Sheet, *, of_item: bool = False
) -> list[Move]:
    """Before there were strains, an edit held its counts. What it took from them is given back."""
    return [
        tracks.strain(
            holder_id,
            present,
            track,
            tracks.spent(back_to, track) - tracks.spent(was, track),
            of_item=of_item,
        )
        for track in tracks.differing(was, back_to)
    ]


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
    losses: dict[tracks.Track, int] = {"vitality": -move.lost, "shield": -move.shield_hits}
    return [tracks.strain(character.id, character.sheet, *each) for each in losses.items() if each[1]], []


def _debut(turn: Turn, move: Debut) -> Inverse:
    """A character whose sheet has been written on since stays."""
    character = turn.store.characters.get(move.character_id)
    if not character or (move.made and (character.retired or entries_of(character.sheet))):
        return [], []
    name_is_free = move.made or not any(
        each.id != character.id and fold(each.name) == fold(move.name)
        for each in who.rivals_for_a_name(turn, character.is_npc)
    )
    return _if(
        name_is_free, replace(move, made=not move.made, name=character.name if move.made else move.name), move
    )


def _peril(turn: Turn, move: PerilUse) -> Inverse:
    """Peril comes back unless the GM has declared or ended any since."""
    latest = turn.store.log.latest_of(events.PERILS)
    stands = latest is not None and latest.id == move.declaration_id
    if not stands:
        return [], []
    return _if(turn.party.peril == ("off" if move.used else "once"), replace(move, used=not move.used), move)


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
        resized += counting.item_moves(stack, was)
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
    if not stack or stack.description.uncounted != move.now.uncounted or namesake not in (None, stack):
        return [], [move]
    counts = _old_counts(stack.identity, stack.stats, move.now.stats, move.was.stats, of_item=True)
    return [ItemEdit(move.holder_id, move.now.uncounted, move.was.uncounted), *counts], []


def _rewrite(turn: Turn, move: Rewrite) -> Inverse:
    """What play did to a note stays. So does a note that was edited since, or that players have met."""
    notes = turn.store.notes
    earlier = {note.id: note for note in move.replaced}
    undone: list[Note] = []
    restored: list[Note] = []
    kept: list[Note] = []
    for note in move.written:
        before, now = earlier.pop(note.id, None), notes.get(note.id)
        is_known = (isinstance(now, Revealable) and now.is_revealed) or (isinstance(now, Clock) and now.shown)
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
        note = note.only_among(turn.store.characters.get)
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
