"""A party's prep as an outline that reads back as the same."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import assert_never

from core import limits
from core.outline.labels import group_named
from core.outline.reading import read_outline
from core.records.adventures import Prep
from core.records.illustrations import Illustration
from core.records.prep import (
    Clock,
    Clue,
    Cue,
    History,
    Keepsake,
    Memo,
    Note,
    NpcNote,
    Pregenerated,
    RandomTable,
    Recipe,
    Revealable,
    Scene,
    rewritten,
)
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text import write_sheet
from core.text import fold

_KINDS = {"npc": "NPC", "lore": "History"}
_Words = Callable[[str], str]


def write_outline(prep: Prep, sheets: Mapping[str, Sheet]) -> list[str]:
    """One outline for each adventure, or several if it is too much for one. `sheets` are by folded name."""
    adventures: dict[str, list[Note]] = {}
    for note in prep.notes:
        adventures.setdefault(prep.adventure_of(note), []).append(note)
    # Notes that were written one at a time go with the party's only adventure.
    if len(adventures) == 2 and "" in adventures:
        loose, titled = (
            {(each.kind, fold(each.title)) for each in adventures[key]} for key in sorted(adventures)
        )
        adventures = {max(adventures): list(prep.notes)} if loose.isdisjoint(titled) else adventures
    return [each for title, notes in adventures.items() for each in _outlines(title, notes, prep, sheets)]


def _outlines(title: str, own: list[Note], prep: Prep, sheets: Mapping[str, Sheet]) -> list[str]:
    """Scenes stand in the order of play, and an adventure is cut only between them."""
    ids = {note.id for note in own}
    route = dict.fromkeys(each.id for each in prep.playable if each.id in ids)
    in_order = iter(route)
    members: dict[int, list[Note]] = {}
    for note in own:
        if not prep.scene_of(note):
            members[next(in_order) if note.id in route else note.id] = []
    for note in own:
        members[(prep.scene_of(note) or note).id].append(note)
    is_plain = re.fullmatch(r"[A-Za-z ]+", title) and " " in title and not group_named(title)
    top = f"# {title if is_plain else _literal(title)}\n" if title else ""
    files: list[list[str]] = []
    room = places = 0
    for own_id, notes in members.items():
        head = next(note for note in notes if note.id == own_id)
        part = _part(head, [note for note in notes if note is not head], sheets)
        if (size := len(part.encode()) + 1) > room or len(notes) > places:
            files.append([top])
            room, places = limits.OUTLINE_MEBIBYTES * limits.MEBIBYTE - len(top.encode()), limits.NOTES
        # With no title above it, a first scene's heading might be taken for one.
        is_bare = (
            not title and files[-1] == [top] and head.kind == "scene" and not part.startswith("## Scene: ")
        )
        files[-1].append(
            part.replace("## ", "## Scene: ", 1) if is_bare and not group_named(head.title) else part
        )
        room, places = room - size, places - len(notes)
    return ["\n".join(parts).lstrip() for parts in files]


def _part(head: Note, members: list[Note], sheets: Mapping[str, Sheet]) -> str:
    lines = {note.id: f"- Clue: {note.title}: {note.text}" for note in members if note.kind == "clue"}
    brief = [note for note in members if note.id in lines and _reads_as(f"## A\n{lines[note.id]}", note)]
    others = (_section(note, "###", sheets) for note in members if note not in brief)
    return "\n".join(
        [_section(head, "##", sheets) + "".join(f"{lines[note.id]}\n" for note in brief), *others]
    )


def _section(note: Note, level: str, sheets: Mapping[str, Sheet]) -> str:
    """As plainly as will read back, and otherwise with its words in code spans and fences."""
    plain = "\n".join(_lines(note, level, str, str))
    text = plain if _reads_as(plain, note) else "\n".join(_lines(note, level, _literal, _fenced))
    sheet = write_sheet(sheets.get(fold(note.title), Sheet())) if note.kind == "npc" else ""
    return text + (f"\n{_fenced(sheet, 'sheet')}" if sheet else "") + "\n"


def _reads_as(text: str, note: Note) -> bool:
    with suppress(Refusal):
        outline = read_outline(f"# An outline\n{text}\n## NPC: End")
        if len(outline.notes) < 2:
            return False
        *_, read, end = outline.notes
        is_whole = (
            end.title == "End" and not outline.sheets and len(outline.notes) <= 2 + (note.kind == "clue")
        )
        read = replace(read, scene_id=note.scene_id, absence=note.absence)
        return is_whole and rewritten(note, read) == _as_read(note)
    return False


def _as_read(note: Note) -> Note:
    return replace(note, public_title=note.title_for_players) if isinstance(note, Scene) else note


def _lines(note: Note, level: str, words: _Words, block: _Words) -> Iterator[str]:
    if isinstance(note, Scene) and note.is_hoard:
        yield f"{level} {note.title if group_named(note.title) == 'hoard' else 'Treasure'}"
        yield from (_fenced(note.text), "") if note.text else ()
        yield from (
            line
            for cue in note.cues
            for line in (_passage(cue, block) if cue.kind == "aloud" else _cue(cue, words))
        )
        return
    is_bare = note.kind == "scene" and words is str
    title = words(note.title)
    if isinstance(note, Clock):
        title += f" {note.begins}/{note.steps}" if note.begins else f" {note.steps}"
    yield f"{level} {'' if is_bare else _KINDS.get(note.kind, note.kind.title()) + ': '}{title}"
    cues = note.cues if isinstance(note, Scene) else ()
    opening = list(takewhile(lambda cue: cue.kind == "aloud", cues))
    for cue in opening:
        yield from _passage(cue, block)
    if note.text:
        yield from (block(note.text), "")
    for cue in cues[len(opening) :]:
        yield from ("", *_passage(cue, block)) if cue.kind == "aloud" else _cue(cue, words)
    for picture in note.pictures if isinstance(note, Revealable) else ():
        yield from (_picture(picture), "")
    yield from _labels(note, words)


def _passage(cue: Cue, block: _Words) -> list[str]:
    lines = (*block(cue.text).split("\n"), *map(_picture, cue.pictures))
    return [*(f"> {line}" if line else ">" for line in lines), ""]


def _picture(picture: Illustration) -> str:
    alt = re.sub(r"[\[\]\\*_`<&~]", r"\\\g<0>", picture.alt)
    return f"![{alt}](<{picture.address}>)"


def _labels(note: Note, words: _Words) -> Iterator[str]:
    match note:
        case Scene():
            yield from [f"- Title: {words(note.title_for_players)}"] * bool(note.title_for_players)
            yield from ["- Pace: incidental"] * (note.pace == "incidental")
            yield from _listed("Next", note.ways, words)
        case NpcNote():
            yield from (_picture(note.portrait), "") if note.portrait else ()
            yield from [f"- Known as: {words(note.alias)}"] * bool(note.alias)
            yield from [f"- Reason: {words(note.reason)}"] * bool(note.reason)
        case RandomTable():
            yield from (f"| {note.dice} | Result |", "|---|---|", "") if note.dice else ()
            yield from (f"- {entry.faces}: {words(entry.text)}" for entry in note.entries)
        case History():
            yield from (f"- Skill: {words(note.skill)}", f"- Difficulty: {note.difficulty}")
        case Recipe():
            yield from _listed(
                "Ingredients", (f'{each.quantity} "{each.name}"' for each in note.ingredients), words
            )
            yield from [f"- Skill: {words(note.skill)}", f"- Rank: {note.difficulty}"] * bool(note.skill)
            yield f"- Units: {note.units:f}".rstrip("0").rstrip(".")
        case Pregenerated():
            yield from [f"- Concept: {words(note.concept)}"] * bool(note.concept)
            yield from _listed("Background", note.background.splitlines(), words)
            yield from ("", _fenced(note.sheet, "sheet")) if note.sheet else ()
        case Memo() | Clue() | Clock() | Keepsake():
            pass
        case _:
            assert_never(note)


def _cue(cue: Cue, words: _Words) -> Iterator[str]:
    if cue.kind == "check":
        yield f"- Check: {words(cue.text)}" + (f" -> {words(cue.earns)}" if cue.earns else "")
        yield from [f"  - Stakes: {words(cue.stakes)}"] * bool(cue.stakes)
    elif "\n" in cue.text:
        yield from _listed(cue.kind.title(), cue.text.splitlines(), words)
    else:
        yield f"- {cue.kind.title()}: {words(cue.text) if cue.text else 'yes'}"


def _listed(label: str, values: Iterable[str], words: _Words) -> list[str]:
    lines = [f"  - {words(value)}" for value in values]
    return [f"- {label}:", *lines] if lines else []


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _literal(text: str) -> str:
    ticks, pad = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}"


def _fenced(text: str, name: str = "notes") -> str:
    return f"{_ticks(text, 3)}{name}\n{text}\n{_ticks(text, 3)}"
