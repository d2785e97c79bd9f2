"""Characters and their sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from bot.actions import counting, who
from bot.actions.moves.peril import lapsing_with
from bot.actions.turn import Turn, found
from core import growth, limits, tracks
from core.phrases import tr
from core.reading import names
from core.records import events
from core.records.log import Entry
from core.records.moves import Debut, Move, Retirement, Rewrite, SheetMove, Training, Unwriting
from core.records.party import Character, Listed
from core.records.sheets import SheetChange
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_changes import Difference, carried_over, differences
from core.sheet_text import SheetEdit, fingerprint, merge
from core.sheet_text.merging import losses_in
from core.text import fold, matches

_CHANGES_LOOKED_BACK = 500


@dataclass(frozen=True, slots=True)
class Subject:
    """Whose sheet a command is about, as its options say."""

    name: str | None = None
    npc: bool = False
    whose: str | None = None


def found_or_begun(turn: Turn, subject: Subject) -> Character:
    """The character whose sheet this sets: an existing one, or a new one."""
    if subject.npc:
        turn.require_gm()
    owner_id = None if subject.npc else turn.user.id
    if subject.whose:
        named = who.find_controlled(turn, subject.whose, asking="who")
        if not subject.name:
            return named
        owner_id = named.owner_id
    elif not subject.name:
        return who.own(turn)
    return _called(turn, subject.name, owner_id)


def _called(turn: Turn, typed: str, owner_id: str | None) -> Character:
    """Part of a name could mean that character, or a new one. Quotes say that it is the whole name."""
    name = names.quoted(typed) or typed
    theirs = who.living(turn, owner_id) if owner_id else who.npcs(turn)
    if existing := next(
        (c for c in theirs if {fold(name), fold(typed)} & {fold(c.name), f"id:{c.id}"}), None
    ):
        return who.whole(turn, existing)
    _require_free_name(turn, name, npc=owner_id is None)
    # The first sheet takes over the character that its player has rolled as so far, bank and all.
    if unnamed := next((character for character in theirs if not character.has_sheet), None):
        return replace(who.whole(turn, unnamed), name=name)
    # A new sheet that was undone left its character retired, with nothing on it.
    retired = turn.store.characters.owned_by(owner_id) if owner_id else turn.store.characters.retired_npcs()
    for namesake in (who.whole(turn, each) for each in retired if fold(each.name) == fold(name)):
        if namesake.sheet == Sheet() and not namesake.dead:
            return replace(namesake, name=name, has_sheet=False)
    is_prepared = owner_id is None and turn.store.notes.npc_called(name)
    if name == typed and not is_prepared and (fits := names.match(name, theirs).fits):
        raise names.Question(
            tr("Is “{name}” a new character?", name=name),
            "name",
            *((tr("No, edit {name}", name=each.name), f"id:{each.id}") for each in fits[:4]),
            (tr("Yes, start {name}", name=name), f'"{name}"'),
        )
    return who.create(turn, name, owner_id)


def draft(turn: Turn, subject: Subject) -> tuple[Character, bool]:
    """The character, and whether it is stored as it stands. Nothing is, until its sheet has been read."""
    character = found_or_begun(turn, subject)
    return character, turn.store.characters.get(character.id) == character


def as_shown(turn: Turn, character_id: int, mark: int, counts: Sequence[int]) -> Sheet:
    """The sheet that a form was opened with, found by its fingerprint among the character's latest."""
    for sheet in _latest_sheets(turn, who.controlled_by_id(turn, character_id)):
        for track, spent in zip(tracks.TRACKS, counts, strict=False):
            sheet = tracks.with_spent(sheet, track, spent)
        if fingerprint(sheet) == mark:
            return sheet
    raise Refusal(tr("That sheet has changed too much since the form was opened, so nothing was saved."))


def _latest_sheets(turn: Turn, character: Character) -> Iterator[Sheet]:
    yield (sheet := character.sheet)
    for entry in islice(turn.store.log.moving_since(0), _CHANGES_LOOKED_BACK):
        bundled = (
            turn.store.bundles.part(move.bundle_id, "sheets")
            for move in entry.changes
            if character.is_npc and isinstance(move, Rewrite | Unwriting)
        )
        for move in chain(reversed(entry.changes), *bundled):
            if isinstance(move, SheetMove) and move.character_id == character.id:
                notes = sheet.notes if move.before.notes == move.after.notes else move.before.notes
                yield (sheet := tracks.counted_as(replace(move.before, notes=notes), sheet))


def edit_sheet(turn: Turn, subject: Subject, edit: SheetEdit, shown: Sheet | None = None) -> SheetChange:
    """Change a sheet.

    `shown` is the sheet that a form held. Only what its user changed there is changed, removals too.
    """
    character, system = found_or_begun(turn, subject), turn.party.system
    before = character.sheet
    if shown is None or edit.shifts:
        merged = turn.read(merge, before, edit, system)
        sheet, written = merged.sheet, _restarted(turn, character, edit)
    else:
        merged = turn.read(merge, shown, edit, system, whole=True)
        written = tracks.differing(shown, merged.sheet)
        sheet, _ = carried_over(*map(tracks.uncounted, (before, shown, merged.sheet)), overruling=True)
        sheet = tracks.as_edited(tracks.counted_as(sheet, before), shown, merged.sheet)
    another = not character.has_sheet and any(
        each.id != character.id for each in who.living(turn, character.owner_id or "")
    )
    losses = losses_in(edit, system) if sheet != before else {}
    moves: list[Move] = [*debut(turn, character), *counting.sheet_moves(character, sheet, written, losses)]
    if edit.experience is not None and edit.experience != character.experience:
        moves.append(Training(character.id, edit.experience - character.experience))
    entry = _log(turn, character, sheet, *moves)
    after = found(turn.store.characters.get(character.id))
    return SheetChange(
        after,
        edit,
        merged,
        before,
        system,
        shown is not None and not edit.shifts,
        another,
        entry,
        _is_over_budget(turn, after),
        character.experience,
    )


def _is_over_budget(turn: Turn, character: Character) -> bool:
    """Only a ready-made character has a budget, and only until experience has raised something."""
    made, improved = (
        turn.store.log.standing_of(kind, character.id, 1) for kind in ("character_made", "improved")
    )
    return bool(made and not improved) and max(growth.points_over(character.sheet, turn.party.game)) > 0


def _restarted(turn: Turn, character: Character, edit: SheetEdit) -> list[tracks.Track]:
    """The tracks whose counts start afresh, even if equal: a new shield's, and any that play has changed."""
    is_new = edit.rest.shield and not tracks.is_the_same(character.sheet.shield, edit.rest.shield)
    given = {trait.key for trait in edit.traits} | ({"shield"} if edit.rest.shield else set())

    def is_in_play(track: tracks.Track) -> bool:
        standing = (each.strain for each in turn.store.log.strains(character.id, track, False) if each.stands)
        return (latest := next(standing, None)) is not None and not latest.afresh

    return [
        track
        for track in tracks.TRACKS
        if track in given and (is_in_play(track) or (is_new and track == "shield"))
    ]


def by_button(turn: Turn, character_id: int) -> Subject:
    character = found(turn.store.characters.get(character_id))
    if character.retired or not (turn.is_gm or character.owner_id == turn.user.id):
        raise Refusal(tr("That sheet is not yours to edit now."))
    return Subject(whose=f"id:{character.id}")


def fill_in(turn: Turn, character_id: int) -> SheetChange:
    subject = by_button(turn, character_id)
    if not (missing := found_or_begun(turn, subject).sheet.missing_starting_values):
        raise Refusal(tr("That sheet has all its starting values."))
    return edit_sheet(turn, subject, SheetEdit(missing))


def save_sheet(turn: Turn, character: Character, sheet: Sheet, for_call: int | None = None) -> Entry | None:
    return _log(turn, character, sheet, *counting.sheet_moves(character, sheet), for_call=for_call)


def _log(
    turn: Turn, character: Character, sheet: Sheet, *moves: Move, for_call: int | None = None
) -> Entry | None:
    changed = differences(character.sheet, sheet, tracks=turn.party.game.has_tracks)
    for gain in (move.experience for move in moves if isinstance(move, Training)):
        changed += (Difference("Experience", str(character.experience), str(character.experience + gain)),)
    return turn.log(events.SheetEdited("sheet", changed, for_call), character, *moves) if moves else None


def use(turn: Turn, name: str) -> Character:
    """Switch to another character. Picking a retired character brings them back."""
    character = who.find(turn, name, turn.store.characters.owned_by(turn.user.id))
    if character.owner_id != turn.user.id:
        raise Refusal(tr("{name} is not your character.", name=character.name))
    if character.dead:
        raise Refusal(tr("{name} is dead. Only a GM can undo that.", name=character.name))
    if character.retired:
        _require_free_name(turn, character.name, npc=False)
        turn.log(events.Happened("returned"), character, Retirement(character.id, False))
    return _put_in_use(turn, replace(character, retired=False))


def others_to_play(turn: Turn, character_id: int) -> list[Listed]:
    return [each for each in who.living(turn, turn.user.id) if each.has_sheet and each.id != character_id]


def rename(turn: Turn, name: str, whose: str | None) -> Entry:
    character = who.find_controlled(turn, whose, asking="who")
    if fold(name) != fold(character.name):
        _require_free_name(turn, name, npc=character.is_npc)
    notes = turn.store.notes.npcs_called(character.name) if character.is_npc else []
    if notes and turn.store.notes.npcs_called(name) not in ([], notes):
        raise Refusal(tr("There is already an NPC called “{name}” in your prep.", name=name))
    for note in notes:
        turn.store.notes.save(replace(note, title=name))
    turn.touch_open_calls()
    turn.store.fights.rename(character.id, character.name, name)
    renamed = turn.store.characters.save(replace(character, name=name, has_sheet=True))
    return turn.log(events.Renamed("renamed", character.name), renamed)


def retire(turn: Turn, whose: str | None) -> Entry:
    if not whose and not who.living(turn, turn.user.id):
        raise Refusal(tr("You have no character here to retire."))
    character = who.find_controlled(turn, whose, asking="who")
    return turn.log(
        events.Happened("retired"),
        character,
        *lapsing_with(turn, character),
        Retirement(character.id, True),
    )


def suggest_own(turn: Turn, typed: str) -> list[Suggestion]:
    return who.suggest(turn.store.characters.owned_by(turn.user.id), typed)


def suggest_npcs(turn: Turn, typed: str) -> list[Suggestion]:
    """Suggest NPCs by their bare names, since any other text would start a new NPC."""
    turn.require_gm()
    named = [*(npc.name for npc in turn.store.characters.npcs()), *turn.store.notes.npc_titles().values()]
    each_once = {fold(name): name for name in reversed(named)}.values()
    return [Suggestion(name, name) for name in reversed(each_once) if matches(typed, name)]


def debut(turn: Turn, character: Character) -> list[Debut]:
    """The moves that make a player's new character the one that they play."""
    if character.has_sheet:
        return []
    stored = found(turn.store.characters.get(character.id))
    has_played = not stored.retired and turn.store.log.knows_of(stored.id, limits.LARGEST_COUNT)
    played = turn.store.characters.played_by(character.owner_id or "")
    return [
        Debut(
            character.id,
            True,
            character.name,
            stored.name if has_played else "",
            played.id if played else None,
        )
    ]


def _put_in_use(turn: Turn, character: Character) -> Character:
    for other in who.living(turn, character.owner_id or ""):
        turn.store.characters.set_fields(other.id, in_use=False)
    return turn.store.characters.save(replace(character, in_use=True))


def _require_free_name(turn: Turn, name: str, *, npc: bool) -> None:
    if objection := who.objection_to(name, who.taken_names(turn, npc=npc)):
        raise Refusal(objection)
