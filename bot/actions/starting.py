"""A new player's first character, and the belongings that a sheet lists."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.actions import bags, counting, sheets, who
from bot.actions.turn import Turn
from core import limits
from core.bag import Things
from core.cues import Goods, read_goods, sure_goods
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
from core.text import fold


def offered(turn: Turn) -> Offered:
    """An outline's come first, but for those whom somebody is playing."""
    if not turn.party.system:
        raise Refusal("The party has to choose its system first.", "/party start")
    taken = who.taken_names(turn, npc=False)
    prepared = (note.for_players for note in turn.store.notes.ready_made())
    free = (each for each in prepared if each.title and each.sheet and fold(each.title) not in taken)
    by_key = {zlib.crc32(repr(each).encode()): each for each in (*free, *turn.party.game.ready_made)}
    return Offered(turn.party.game, by_key)


def picked(turn: Turn, key: int) -> tuple[ReadyMade, bool]:
    """Also says whether it is an outline's, whose title is a name."""
    if not (chosen := offered(turn).characters.get(key)):
        raise Refusal("That character has been taken or changed since. Press Make a character again.")
    return chosen, chosen not in turn.party.game.ready_made


def make(turn: Turn, key: int, name: str) -> Entry:
    """The sheet and the belongings are one entry, so that one undo takes it all back."""
    chosen, is_prepared = picked(turn, key)
    edit = turn.read(read_sheet, chosen.sheet)
    sheet = turn.read(merge, Sheet(), edit, turn.party.system).sheet
    if turn.party.game.has_attributes and not is_prepared:
        sheet = sheet.with_traits(sheet.missing_starting_values)
    goods = turn.read(_belongings, sheet.notes, None, asking=False)
    if objection := who.objection_to(
        name, {fold(each.name) for each in turn.store.characters.of_players() if each.has_sheet}
    ):
        raise Refusal(objection)
    character = sheets.found_or_begun(turn, sheets.Subject(f'"{name}"'))
    story = (f"Concept: {chosen.concept}" * bool(chosen.concept), *chosen.background.splitlines())
    notes = (*filter(None, story), *(note for note in sheet.notes if not wealth.is_for_the_bag(note)))
    sheet = replace(sheet, notes=sheet_of((), notes).notes)
    moves: list[Move] = [*sheets.debut(turn, character), *counting.sheet_moves(character, sheet)]
    moves += [Training(character.id, edit.experience)] if edit.experience else []
    made = [*map(turn.make, moves), *_pack(turn, character, goods)]
    return turn.note(turn.entry(events.Happened("character_made"), character, *made))


def unpack(turn: Turn, character_id: int, listed: str | None) -> Handling:
    """The lines leave the sheet as their things reach the bag. `listed` is the list as it was confirmed."""
    character = sheets.found_or_begun(turn, sheets.by_button(turn, character_id))
    notes = character.sheet.notes
    if not (goods := turn.read(_belongings, notes, listed, asking=True)):
        raise Refusal("The sheet lists nothing that is not in the bag already.")
    sheet = replace(character.sheet, notes=tuple(note for note in notes if not wealth.is_for_the_bag(note)))
    moves = [*map(turn.make, counting.sheet_moves(character, sheet)), *_pack(turn, character, goods)]
    event = events.Handled("unpacked", tuple(each.things for each, _ in goods))
    return Handling(turn.note(turn.entry(event, character, *moves)), (character,))


def _belongings(notes: Sequence[str], listed: str | None, *, asking: bool) -> list[tuple[Goods, bool]]:
    """Each with whether it is money."""
    text = listed or wealth.equipment_in(notes)
    things = [] if not text else sure_goods(text, "items") if asking else read_goods(text)[0]
    coins = [
        Goods(Things(coin, amount), Sheet()) for coin, amount in wealth.money_in(notes).items() if amount
    ]
    limits.at_most(max((each.things.quantity for each in coins), default=0), limits.QUANTITY, "of one item")
    limits.at_most(len(things) + len(coins), limits.LISTED_ITEMS, "items a list")
    return [*((each, False) for each in things), *((each, True) for each in coins)]


def _pack(turn: Turn, character: Character, goods: Sequence[tuple[Goods, bool]]) -> Iterator[Move]:
    for each, is_cash in goods:
        type_ = "money" if is_cash and not is_money(each.things.name) else None
        yield turn.make(bags.arriving(turn, character.id, each, None, type_))
