"""A new player's first character, and the belongings that a sheet lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.actions import bags, counting, sheets, who
from bot.actions.turn import Turn
from core import limits, marks
from core.bag import Bag, Things
from core.cues import Goods, as_a_list, doubtful, read_goods
from core.phrases import tr
from core.reading.names import Question
from core.reading.quantities import is_money
from core.ready_made import ReadyMade
from core.records import events
from core.records.bags import Handling
from core.records.campaign import Offered
from core.records.log import Entry
from core.records.moves import Move, Training
from core.records.party import Character
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text import merge, read_sheet, wealth
from core.sheet_text.edit import sheet_of
from core.text import fold, shortened

_NOTHING_NEW = "-"


def offered(turn: Turn, only_id: int | None = None) -> Offered:
    """The ready-made characters. Those that a GM has offered come first, each until somebody picks them.

    Each of those has to pass the gate, which is slow, so a change asks for one note, or with 0 for none.
    """
    if not turn.party.system:
        raise Refusal(tr("The party has to choose its system first."), "/party start")
    taken = turn.store.log.characters_taken()
    notes = (
        note
        for note in turn.store.notes.ready_made(only_id)
        if not note.held_back and note.absence != "dropped"
    )
    prepared = {note.id: note.for_players for note in notes if note.id not in taken}
    free = {own: each for own, each in prepared.items() if each.title and each.sheet}
    characters = {marks.of(each): each for each in (*free.values(), *turn.party.game.ready_made)}
    return Offered(characters, {marks.of(each): own for own, each in free.items()})


def picked(turn: Turn, key: int, only_id: int | None = None) -> tuple[ReadyMade, int | None]:
    """The ready-made character that a button names, and its note if it is an outline's."""
    choice = offered(turn, only_id)
    for own, character in choice.characters.items():
        if marks.fits(key, character):
            return character, choice.note_ids.get(own)
    raise Refusal(tr("That character has been taken or changed since. Press Make a character again."))


def make(turn: Turn, key: int, note_id: int | None, name: str) -> Entry:
    """Make a ready-made character.

    The sheet and the belongings are one entry, so that one undo takes it all back.
    """
    chosen, note_id = picked(turn, key, note_id or 0)
    chosen = chosen.translated
    edit = turn.read(read_sheet, f"{chosen.sheet}\n{chosen.knacks}")
    sheet = turn.read(merge, Sheet(), edit, turn.party.system).sheet
    if turn.party.game.has_attributes and not note_id:
        sheet = sheet.with_traits(sheet.missing_starting_values)
    goods, _ = turn.read(_belongings, sheet.notes)
    taken = {fold(each.name) for each in turn.store.characters.of_players() if each.has_sheet}
    if objection := who.objection_to(name, taken):
        raise Refusal(objection)
    character = sheets.found_or_begun(turn, sheets.Subject(name if '"' in name else f'"{name}"'))
    story = filter(
        None, ((f"Concept: {chosen.concept}" if chosen.concept else ""), *chosen.background.splitlines())
    )
    written = replace(sheet, notes=sheet_of((), (*story, *_without_belongings(sheet).notes)).notes)
    moves: list[Move] = [*sheets.debut(turn, character), *counting.sheet_moves(character, written)]
    moves += [Training(character.id, edit.experience)] if edit.experience else []
    made = [*map(turn.make, moves), *_pack(turn, character, goods, sheet)]
    return turn.note(turn.entry(events.Made("character_made", note_id), character, *made))


def unpack(turn: Turn, character_id: int, confirmed: str | None) -> Handling:
    """Put a sheet's belongings in the bag.

    The lines leave the sheet as their things reach the bag. `confirmed` is the list after a question.
    """
    character = sheets.found_or_begun(turn, sheets.by_button(turn, character_id))
    goods, doubts = turn.read(_belongings, character.sheet.notes)
    if not goods:
        raise Refusal(tr("The sheet lists nothing more for the bag."))
    if confirmed:
        goods = [] if confirmed == _NOTHING_NEW else turn.read(read_goods, confirmed)[0]
    else:
        _ask_if_doubtful(bags.bag_of(turn, character), goods, doubts)
    moves = list(map(turn.make, counting.sheet_moves(character, _without_belongings(character.sheet))))
    moves += _pack(turn, character, goods, character.sheet)
    event = events.Handled("unpacked", tuple(each.things for each in goods))
    return Handling(turn.note(turn.entry(event, character, *moves)), (character,))


def _ask_if_doubtful(bag: Bag, goods: Sequence[Goods], doubts: Sequence[str]) -> None:
    """A sheet that is pasted again lists what is in the bag already."""
    new = [each for each in goods if not bag.stack_of(each.things.name)]
    if held := [each.things.name for each in goods if each not in new]:
        raise Question(
            tr(
                "The bag holds some of that already: {names}. What should go in?",
                names=shortened(", ".join(held), 200),
            ),
            "items",
            (tr("Only what is new"), as_a_list(new) or _NOTHING_NEW),
            (tr("All of it"), as_a_list(goods)),
        )
    if doubts:
        raise doubtful(goods, doubts, "items")


def _belongings(notes: Sequence[str]) -> tuple[list[Goods], list[str]]:
    """Also gives the doubts about how they were read."""
    goods, doubts = read_goods(text) if (text := wealth.equipment_in(notes)) else ([], [])
    for coin, amount in wealth.money_in(notes).items():
        limits.at_most(amount, limits.QUANTITY, "The limit is {most:,} of one item.")
        limits.at_most(len(coin), limits.TITLE_LENGTH, "The limit is {most:,} characters an item's name.")
        goods += [Goods(Things(coin, amount), Sheet())] if amount else []
    limits.at_most(len(goods), limits.LISTED_ITEMS, "The limit is {most:,} items a list.")
    return goods, doubts


def _without_belongings(sheet: Sheet) -> Sheet:
    return replace(sheet, notes=tuple(note for note in sheet.notes if not wealth.is_for_the_bag(note)))


def _pack(turn: Turn, character: Character, goods: Sequence[Goods], sheet: Sheet) -> Iterator[Move]:
    """What the sheet calls cash is money, whatever its name."""
    coins = [coin for coin in wealth.money_in(sheet.notes) if not is_money(coin)]
    for each in goods:
        type_ = "money" if each.things.name in coins else None
        yield turn.make(bags.arriving(turn, character.id, each, None, type_))
