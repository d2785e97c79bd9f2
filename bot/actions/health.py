"""The GM's hand on Vitality, and the party's rest."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from bot.actions import counting, large_changes, who
from bot.actions.turn import Turn
from bot.store.bundles import LargeChange
from core import limits, tracks
from core.phrases import tr
from core.records import events
from core.records.campaign import Rested
from core.records.log import Entry
from core.records.moves import ConditionMove, Move
from core.records.party import Character, condition_key
from core.refusal import Refusal
from core.sheet import Sheet
from core.tracks import Counted, Strain, Track


def hurt(turn: Turn, character_id: int, wounds: int) -> Entry:
    """A negative number heals."""
    turn.require_gm()
    character = who.by_id(turn, character_id)
    if character.retired:
        raise Refusal(character.why_gone)
    if not turn.party.game.has_tracks or not (track := character.sheet.vitality):
        raise Refusal(
            tr("{name} has no Vitality to change. A condition can stand for harm.", name=character.name),
            "/gm condition add",
        )
    if not min(max(wounds, -track.lost), track.left):
        raise Refusal(
            tr(
                "That changes nothing: {name}'s Vitality is {left}/{value}.",
                name=character.name,
                left=track.left,
                value=track.value,
            )
        )
    strain = tracks.strain(character.id, character.sheet, "vitality", wounds)
    return turn.log(events.Hurt("hurt", wounds), character, strain)


def rest(
    turn: Turn, restored: Collection[Track], cleared: Collection[str], amount: int | None
) -> tuple[Entry, list[Character]]:
    """Give back some tracks, wholly or by an `amount`, and clear the conditions whose keys are given.

    Also returns those who get anything back, as they were.
    """
    turn.require_gm()
    turn.require_a_table()
    moves, before = large_changes.worked_out(turn, _rest, restored, cleared, amount).outcome
    return turn.log(events.Happened("rested"), None, *moves), before


def _rest(
    turn: Turn, restored: Collection[Track], cleared: Collection[str], amount: int | None
) -> LargeChange[tuple[list[Move], list[Character]]]:
    moves: list[Move] = []
    before = []
    for character in (who.whole(turn, each) for each in who.players_here(turn)):
        own: list[Move] = list(
            _restoring(turn, character, restored if turn.party.game.has_tracks else (), amount)
        )
        own += (
            ConditionMove(character.id, each, False)
            for each in character.conditions
            if condition_key(character, each) in cleared
        )
        moves += own
        before += [_only_tracks(character)] if own else []
    if not moves:
        raise Refusal(tr("A rest would change nothing: nobody has lost anything that it gives back."))
    return LargeChange((moves, before))


def after_a_rest(turn: Turn, entry: Entry, before: Iterable[Character]) -> Rested:
    now = ((each, turn.store.characters.get(each.id)) for each in before)
    return Rested(entry, tuple((was, _only_tracks(own)) for was, own in now if own))


def _only_tracks(character: Character) -> Character:
    """Hundreds of whole sheets, kept at once, would make the garbage collector hold up every table."""
    sheet = character.sheet
    return replace(
        character, sheet=Sheet(tuple(filter(None, (sheet.vitality, sheet.wyrd))), shield=sheet.shield)
    )


def _restoring(
    turn: Turn, character: Character, restored: Collection[Track], amount: int | None
) -> Iterator[Strain]:
    for track in restored:
        if track != "shield" and tracks.spent(character.sheet, track) and amount != 0:
            yield tracks.strain(character.id, character.sheet, track, -(amount or limits.STRAIN))
    if "shield" in restored:
        shields = turn.store.items.with_stats(character.id, "shield")
        carried = ((each.identity, each.stats, True) for each in shields)
        for holder_id, sheet, of_item in ((character.id, character.sheet, False), *carried):
            full = (
                counting.full_charge(turn.store, Counted(holder_id, "shield", of_item), sheet)
                if sheet.shield
                else 0
            )
            if sheet.shield and sheet.shield.hits < full:
                yield tracks.strain(
                    holder_id, tracks.with_charge(sheet, full), "shield", -limits.STRAIN, of_item=of_item
                )
