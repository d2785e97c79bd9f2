"""An outline going into a party's prep, and the prep coming out as one. Workers read and write it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

from bot.actions import calls, counting, large_changes, prep, who
from bot.actions.fights import roster
from bot.actions.turn import Turn
from bot.store.bundles import LargeChange
from core import limits
from core.phrases import tr
from core.records import events
from core.records.moves import Move, Retirement, Rewrite, SheetMove
from core.records.outlines import Draft, Imported, NpcSheet
from core.records.party import Character
from core.records.prep import Note, filed_as, for_the_log
from core.refusal import Refusal
from core.text import fold


@dataclass
class _Npcs:
    """What an outline does to NPCs."""

    new: list[NpcSheet] = field(default_factory=list)
    edits: list[SheetMove] = field(default_factory=list)
    # Returns from retirement, and writings of tracks.
    moves: list[Move] = field(default_factory=list)
    count: int = 0


def draft(turn: Turn, outline: str | bytes, same_as: str | None = None) -> tuple[Draft, int]:
    """Lay an outline over the stored notes, and return their fingerprint too."""
    # Imported here and below, so that only workers load the Markdown library.
    from core.outline import drafts, files

    turn.require_gm()
    npcs, aliases = roster.templates(turn), turn.store.characters.aliases()
    party = drafts.Destination(
        calls.reader_for_many(turn, who.playing(turn)),
        prep.everything(turn).notes,
        [(npc.name, who.whole(turn, npc).sheet) for npc in npcs],
        turn.store.items.names(),
        partial(who.objection_to, taken=who.taken_names(turn, npc=True)),
        {fold(npc.name): aliases[npc.id] for npc in npcs if npc.id in aliases},
    )
    text = outline if isinstance(outline, str) else files.text_of(outline)
    return drafts.draft(text, party, same_as), turn.store.notes.fingerprint()


def take_in(turn: Turn, read: Draft, laid_over: int) -> Imported:
    turn.require_gm()
    ready = large_changes.worked_out(turn, _import, read, laid_over)
    report, npcs, is_worth_logging = ready.outcome
    moves = [*map(turn.make, npcs.moves), *_create(turn, npcs.new)]
    turn.make(ready.move)
    if is_worth_logging:
        moves.append(ready.move)
    event = events.Outlined("outline", len(report.made), len(report.updated))
    entry = turn.store.log.save(turn.entry(event, None, *moves, audience="gm")) if moves else None
    return replace(report, entry=entry)


def _import(turn: Turn, read: Draft, laid_over: int) -> LargeChange[tuple[Imported, _Npcs, bool]]:
    """Give a draft's new notes their ids. The outcome also says whether its move is worth logging."""
    if turn.store.notes.fingerprint() != laid_over:
        raise Refusal(
            tr("Your prep changed while that was being read, so nothing was imported. Import it again.")
        )
    outline, old = read.outline, {note.id: note for note in read.change.replaced}
    new = [note.id for note in read.change.written if note.id not in old]
    ids: dict[int | None, int] = dict(zip(new, count(turn.store.notes.next_id())))
    written = tuple(
        replace(note, id=ids.get(note.id, note.id), scene_id=ids.get(note.scene_id, note.scene_id))
        for note in read.change.written
    )
    made = tuple(note for note in written if note.id not in old)
    if (total := turn.store.notes.count() + len(made)) > limits.NOTES:
        raise Refusal(
            tr("The limit is {notes:,} notes a party. Remove an adventure that is over.", notes=limits.NOTES),
            "/prep remove",
        )
    # A note that has only a new place, or a title for its adventure, has not changed.
    changed = [note for note in written if note.id not in old or filed_as(note, old[note.id]) != old[note.id]]
    before = (old[note.id] for note in changed if note.id in old)
    npcs = _npcs(turn, read.sheets, made)
    sheets = tuple(npcs.edits)
    logged = Rewrite(tuple(map(for_the_log, before)), tuple(map(for_the_log, changed)), sheets)
    updated = tuple(note for note in changed if note.id in old and not note.absence)
    report = Imported(
        outline.title,
        made,
        updated,
        len(outline.notes) - len(made) - len(updated),
        read.dropped,
        read.held_back,
        ids.get(read.first_id, read.first_id),
        any(note.kind == "scene" for note in outline.notes),
        max(total - len(outline.notes) - len(read.dropped), 0),
        npcs.count,
        read.gaps,
        outline.left_out,
        read.to_check,
    )
    change = replace(read.change, written=written, sheets=sheets)
    return LargeChange((report, npcs, bool(changed or sheets)), change, logged)


def _npcs(turn: Turn, sheets: Sequence[NpcSheet], new_notes: Sequence[Note]) -> _Npcs:
    characters, new = turn.store.characters, {fold(note.title) for note in new_notes if note.kind == "npc"}
    new -= set(map(fold, turn.store.notes.npc_titles().values()))
    standing = {fold(each.name): each for each in characters.npcs()}
    retired = {fold(each.name): each for each in characters.retired_npcs()}
    npcs = _Npcs()
    for npc in sheets:
        key = fold(npc.name)
        present = who.whole_if_any(turn, standing.get(key))
        if (present.sheet if present else None) != npc.before:
            raise Refusal(
                tr("{name}'s sheet changed while that was being read. Import it again.", name=npc.name)
            )
        if not present and key in retired:
            # One who was retired in play stays so.
            if key not in new:
                continue
            present = who.whole(turn, retired[key])
            npcs.moves.append(Retirement(present.id, False))
        npcs.count += 1
        if not present:
            npcs.new.append(npc)
        for move in counting.sheet_moves(present, npc.after) if present else ():
            if isinstance(move, SheetMove):
                npcs.edits.append(move)
            else:
                npcs.moves.append(move)
    return npcs


def _create(turn: Turn, new: Sequence[NpcSheet]) -> Iterator[Move]:
    """A new NPC counts as coming out of retirement, so that undo retires them."""
    characters = turn.store.characters
    for npc, new_id in zip(new, characters.new_ids(len(new) + 1), strict=False):
        characters.save(Character(id=new_id, name=npc.name, has_sheet=True, sheet=npc.after))
        yield Retirement(new_id, False)
    limits.at_most(characters.count_of(npcs=True), limits.NPCS, "The limit is {most:,} NPCs in play a party.")


def written(turn: Turn) -> list[str]:
    from core.outline import writing

    notes = prep.everything(turn)
    sheets = {fold(npc.name): who.whole(turn, npc).sheet for npc in roster.templates(turn)}
    return writing.write_outline(notes, sheets)
