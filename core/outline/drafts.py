"""An outline as it would go into one party: its notes, its NPCs' sheets, and its gaps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice

from core import combat, limits, notation, tracks
from core.games import GAMES, game_of
from core.outline.gaps import Npc, Surroundings, advice, gaps
from core.outline.reading import read_outline
from core.outline.updating import updated
from core.phrases import tr, tr_count
from core.records.adventures import Prep
from core.records.outlines import Draft, NpcSheet, Outline
from core.records.prep import Note, Pregenerated
from core.refusal import Refusal
from core.rules import System
from core.sheet import Sheet
from core.sheet_text import merge, read_sheet, write_sheet
from core.sheet_text.edit import entries_of, sheet_of
from core.text import fold


@dataclass(frozen=True, slots=True)
class Destination:
    """What the party has already."""

    reader: notation.Reader = notation.Reader()
    notes: Sequence[Note] = ()
    npcs: Sequence[tuple[str, Sheet]] = ()
    items: Sequence[str] = ()
    # Why a name cannot be a new NPC's, if it cannot.
    objection: Callable[[str], str] = lambda name: ""
    # The names that fights have given NPCs, by the NPC's folded name.
    fought_as: Mapping[str, str] = field(default_factory=dict)


def draft(text: str, party: Destination, same_as: str | None = None) -> Draft:
    system = party.reader.system
    outline = read_outline(text, party.reader.rules.base_target if game_of(system).has_targets else 0)
    doubts, stored = list(outline.doubts), {fold(name): sheet for name, sheet in party.npcs}
    sheets: dict[str, NpcSheet] = {}
    for note in (each for each in outline.notes if each.kind == "npc"):
        key, lines = fold(note.title), outline.sheets.get(note.id, "")
        if key not in stored and (objection := party.objection(note.title)):
            if lines:
                doubts.append(
                    tr(
                        "{title}: the sheet is kept as your own text. {objection}",
                        title=note.title,
                        objection=objection,
                    )
                )
                outline = _with_text(outline, note, f"{lines}\n\n{note.text}".strip())
            continue
        if note.alias and (name := party.fought_as.get(key, note.alias)) != note.alias:
            doubts.append(
                tr(
                    "{title}: players still see “{name}”, until a fight gives another name.",
                    title=note.title,
                    name=name,
                )
            )
        so_far = sheets[key].after if key in sheets else stored.get(key, Sheet())
        sheet, problems = _sheet(so_far, lines, note.title, system)
        doubts += (f"{note.title}: {problem}" for problem in problems)
        if lines and system and game_of(system).has_contests:
            doubts += (f"{note.title}: {warning}" for warning in islice(combat.weapon_warnings(sheet), 1))
        sheets[key] = NpcSheet(note.title, stored.get(key), sheet)
    changed = tuple(each for each in sheets.values() if each.before != each.after)
    entries = sum(len(entries_of(each.after)) + len(each.after.notes) for each in changed)
    limits.at_most(
        entries,
        limits.OUTLINE_SHEET_ENTRIES,
        "The limit is {most:,} lines of new or changed sheets an outline.",
    )

    change, notes = updated(
        party.notes, outline, count(max((each.id for each in party.notes), default=0) + 1), same_as
    )
    prep = Prep(tuple({note.id: note for note in (*party.notes, *change.written)}.values()), {})
    npcs = {fold(name): Npc(name, bool(sheet)) for name, sheet in party.npcs}
    npcs |= {key: Npc(each.name, bool(each.after)) for key, each in sheets.items()}
    systems: tuple[System, ...] = (system,) if system else tuple(each.name for each in GAMES)
    readers = [replace(party.reader, system=each) for each in systems]
    around = Surroundings(prep, list(npcs.values()), readers, party.items)
    return Draft(
        replace(outline, sheets={}),
        changed,
        _at_most(gaps(notes, around, doubts)),
        tuple(advice(notes)),
        notes[0].id,
        tuple(prep.dropped_from(notes[0].adventure)),
        tuple(each for each in prep.of_type(Pregenerated) if each.is_held_back_in(notes[0].adventure)),
        change,
        len(outline.texts_to_check),
    )


def _at_most(found: Iterator[str]) -> tuple[str, ...]:
    listed = tuple(islice(found, limits.OUTLINE_GAPS))
    return (*listed, tr("There are more, which are not listed.")) if next(found, None) else listed


def _with_text(outline: Outline, note: Note, text: str) -> Outline:
    limits.at_most(
        len(text),
        limits.NOTE_LENGTH,
        "The limit is {most:,} characters a note (“{title}”).",
        title=note.title,
    )
    return replace(
        outline, notes=tuple(replace(each, text=text) if each is note else each for each in outline.notes)
    )


def _sheet(before: Sheet, lines: str, name: str, system: System | None) -> tuple[Sheet, list[str]]:
    """Wounds and a shield's lost hits are play's, and stay."""
    if not lines or lines == write_sheet(before):
        return before, []
    try:
        edit = read_sheet(lines, before, name)
        # `bite +1` would otherwise raise it at every import.
        edit = read_sheet(lines, name=name) if edit.shifts else edit
        if edit.experience is not None:
            notes = (*edit.rest.notes, f"Experience: {edit.experience}")
            edit = replace(edit, rest=replace(edit.rest, notes=notes))
        merged = merge(before, edit, system)
    except Refusal as refusal:
        kept = (*before.notes, *filter(None, map(str.strip, lines.splitlines())))
        return tracks.counted_as(sheet_of(entries_of(before), kept), before), [
            tr("the sheet cannot be read, and is kept as its notes. {cause}", cause=refusal.cause)
        ]
    sheet = tracks.counted_as(
        merged.sheet,
        before,
        (each for each in tracks.TRACKS if each != "shield" and tracks.spent(before, each)),
    )
    is_as_before = tracks.uncounted(sheet).shield == tracks.uncounted(before).shield
    if is_as_before and tracks.charge(sheet) == tracks.charge(before):
        sheet = replace(sheet, shield=before.shield)
    more = (
        [tr_count("Nor is {count:,} more line.", "Nor are {count:,} more lines.", len(merged.doubts) - 1)]
        if merged.doubts[1:]
        else []
    )
    return sheet, [
        " ".join([tr("“{line}” is not read. {cause}", line=each.line, cause=each.cause), *more])
        for each in merged.doubts[:1]
    ]
