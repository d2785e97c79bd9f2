"""The GM's notes."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.card import Button, Card, Field, Form, Row, Select, control_id, field_marks, in_rows
from bot.cards.markup import MARKDOWN, bold, dotted, escape, listed, quote, small
from bot.cards.sheets import sheet_lines
from bot.cards.sizes import MESSAGE, clipped, first_of, long_text, page_by_count, page_of
from core import limits, marks
from core.records.adventures import NoteReport, Prep
from core.records.illustrations import Illustration
from core.records.log import Entry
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
    as_in_its_form,
    pictures_of,
)
from core.text import capitalised, counted, one_line, shortened

_NOTES_A_PAGE = 10


def note(report: NoteReport, done: str = "") -> Card:
    shown, prep = report.note, report.prep
    buttons = [Button("Edit…", control_id("edit_note", shown.id))] if shown.kind != "recipe" else []
    if shown.kind == "scene":
        label = "Mark unplayed" if shown.played else "Mark played"
        buttons.append(Button(label, control_id("mark_played", shown.id, not shown.played)))
        buttons.append(Button("Run", control_id("scene_enter", shown.id), "primary"))
    if isinstance(shown, Revealable) and (not shown.known_to_all or shown.has_earlier_copies):
        buttons.append(Button("Reveal to all", control_id("reveal_note", shown.id)))
    if shown.kind == "recipe" and shown.held_back:
        buttons.append(Button("Teach", control_id("teach", shown.id), "primary"))
    if shown.kind == "table":
        buttons.append(Button("Roll", control_id("table_roll", shown.id), "primary"))
    if shown.kind == "character":
        label, name = ("Offer", "character_offer") if shown.held_back else ("Withdraw", "character_withdraw")
        buttons.append(Button(label, control_id(name, shown.id)))
    if shown.text:
        buttons.append(Button("Read a part…", control_id("parts_page", shown.id, 1)))
    if shown.kind == "npc":
        buttons.append(Button("Sheet…", control_id("npc_sheet", shown.id)))
    sheet = first_of(sheet_lines(report.character.sheet, None, MARKDOWN), 1000) if report.character else []
    retry = "Anyone who has studied it already needs `/prep lore retry:True`." * (shown.kind == "lore")
    unknown = (
        f"⚠️ No sheet has {escape(shown.skill)}, so nobody knows this recipe yet."
        if shown.kind == "recipe"
        else ""
    )
    return long_text(
        [small(done), f"## {escape(shown.title)}"],
        shown.text,
        [*sheet, *particulars_of(shown, prep), small(retry), unknown * report.skill_unknown],
        [buttons],
    )


def removed(report: NoteReport, verb: str = "Removed") -> Card:
    """Hands the text back, in case that was the wrong note."""
    is_known = isinstance(report.note, Revealable) and report.note.is_revealed
    head = [
        small("Journals keep what players were given.") * is_known,
        f"{verb} {bold(report.note.title)}. It read:",
    ]
    return long_text(head, report.note.text, particulars_of(report.note, report.prep))


def form(shown: Note) -> Form:
    fields = [Field("title", "Title", limits.TITLE_LENGTH, shown.title), _text_field(shown, required=False)]
    if shown.kind == "scene":
        ways = "\n".join(shown.ways)
        fields.append(Field("ways", "Ways forward, one a line", MESSAGE, ways, required=False, long=True))
    if shown.kind == "npc":
        label = "The reason behind what they do"
        fields.append(Field("reason", label, limits.REMARK_LENGTH, shown.reason, required=False, long=True))
    return Form(
        f"Edit {shown.kind}", control_id("save_note", shown.id, marks.of(as_in_its_form(shown))), fields
    )


def lore_form(history: History) -> Form:
    fields = [
        _text_field(history, required=True),
        Field("skill", "Skill that uncovers it", limits.NAME_LENGTH, history.skill),
        Field("difficulty", "Difficulty", 4, str(history.difficulty)),
    ]
    # A new history's skill and difficulty are only proposed, so they are saved even if left alone.
    shown = field_marks(history.text, history.skill, history.difficulty) if history.text else ""
    return Form(f"History of {history.title}", control_id("save_lore", history.item_id, shown), fields)


def listing(prep: Prep, page_number: int, search: str) -> Card:
    notes = [each for each in reversed(prep.notes) if each.matches(search)]
    page = page_by_count(len(notes), page_number, _NOTES_A_PAGE)
    lines = [f"{bold(each.title)}\n{small(clipped(_facts(each, prep), 200))}" for each in notes[page.span]]
    nothing = (
        f"No note matches “{escape(search)}”."
        if search
        else "No notes yet. `/prep import` reads an outline, and `/prep add` makes one."
    )
    rows: list[Row] = [
        page.buttons(lambda number: control_id("prep_page", number, search))
        + [Button("As an outline", control_id("prep_outline"))] * bool(prep.notes)
    ]
    if notes:
        rows.insert(
            0,
            Select(
                "Open a note", control_id("open_note"), [(each.title, each.id) for each in notes[page.span]]
            ),
        )
    return Card(["## Prep", *(lines or [nothing]), small(page.place)], "secret", rows)


def review(prep: Prep, page_number: int) -> Card:
    missed, strays = prep.missed_clues, prep.stray_clues
    known = [each for each in prep.notes if isinstance(each, Revealable) and prep.knowers(each)]
    sections = {
        "Clues from played scenes that nobody has": [_missed(clue, prep) for clue in missed],
        "Clues that belong to no scene, and that nobody has": [_missed(clue, prep) for clue in strays],
        "Action scenes with no clue": [escape(each.title) for each in prep.scenes_without_a_clue],
        "Scenes with fewer than two ways forward": [escape(each.title) for each in prep.dead_ends],
        "NPCs with no reason": [escape(each.title) for each in prep.npcs_without_a_reason],
        "Titles that several notes have": [escape(each.title) for each in prep.namesakes],
        "Who knows what": [
            clipped(f"{escape(each.title)}: {listed(prep.knowers(each))}", 300) for each in known
        ],
    }
    lines = [
        f"### {heading}\n- {line}" if place == 0 else f"- {line}"
        for heading, section in sections.items()
        for place, line in enumerate(section)
    ]
    page = page_of(lines, page_number, 20)
    # The clues come first, so a page's span picks out its own.
    reveals = [
        Button(
            f"Reveal: {shortened(clue.title, 24)}",
            control_id("reveal_missed", clue.id, page.number),
            "primary",
        )
        for clue in [*missed, *strays][page.span]
    ]
    rows = in_rows(reveals)
    rows.append(page.buttons(lambda number: control_id("review_page", number)))
    return Card(
        ["## Review", *(page.lines or ["Nothing needs attention."]), small(page.place)], "secret", rows
    )


def revealed_to(shown: Revealable, entries: Sequence[Entry]) -> Card:
    names = " and ".join(f"{bold(entry.name)}'s" for entry in entries if entry.character_id)
    where = f"{names} journal, unannounced" if names else "everyone's journal"
    if not names and any(entry.apart for entry in entries):
        where = "the journals of those who are here"
    held_back = "" if shown.screening.is_to_check else small(capitalised(sending_of(shown)))
    return Card([f"{bold(shown.title)} is now in {where}.", held_back], "secret")


def _text_field(shown: Note, *, required: bool) -> Field:
    return Field("text", "Text", limits.NOTE_LENGTH, shown.text, required=required, long=True)


def kind_named(kind: str) -> str:
    return {"npc": "NPC", "lore": "History", "aloud": "Read aloud", "wrote": "Your own note"}.get(
        kind, capitalised(kind)
    )


def cue_line(cue: Cue) -> str:
    if cue.kind == "aloud":
        return f"{quote(cue.text)}\n{with_pictures(cue.pictures)}"
    said = escape(", ".join(cue.text.splitlines())) + (f" → {escape(cue.earns)}" if cue.earns else "")
    return dotted(
        f"**{capitalised(cue.kind)}:** {said}", f"at stake: {escape(cue.stakes)}" * bool(cue.stakes)
    )


def with_pictures(pictures: Sequence[Illustration]) -> str:
    return (
        small(f"With {counted(len(pictures), 'picture')}: {listed(each.alt for each in pictures)}")
        if pictures
        else ""
    )


def particulars_of(shown: Note, prep: Prep) -> list[str]:
    ways = shown.ways if shown.kind == "scene" else ()
    return [
        escape(shown.body) if shown.kind == "recipe" else "",
        *(cue_line(cue) for cue in (shown.cues if shown.kind == "scene" else ())),
        *(["**Ways forward**"] if ways else []),
        *(f"- {escape(way)}" for way in ways),
        f"**Reason:** {escape(shown.reason)}" if shown.kind == "npc" and shown.reason else "",
        *(map(escape, (shown.concept, shown.sheet, shown.background)) if shown.kind == "character" else ()),
        f"**Known as:** {escape(shown.alias)}" if shown.kind == "npc" and shown.alias else "",
        *first_of(
            [f"{each.low}–{each.high}: {escape(each.text)}" for each in shown.entries]
            if shown.kind == "table"
            else [],
            2000,
        ),
        "" if shown.kind == "scene" else with_pictures(pictures_of(shown)),
        small(_facts(shown, prep)),
    ]


def _facts(shown: Note, prep: Prep) -> str:
    scene = prep.scene_of(shown)
    return dotted(
        kind_named(shown.kind),
        _own_facts(shown),
        f"in {escape(scene.title)}" if scene else "",
        escape(shown.adventure) if shown.kind == "npc" else "",
        "no longer in its outline" * (shown.absence == "dropped"),
        f"known to {listed(prep.knowers(shown)) or 'nobody'}" if isinstance(shown, Revealable) else "",
        "players have an earlier text" * (isinstance(shown, Revealable) and shown.has_earlier_copies),
        sending_of(shown) if isinstance(shown, Revealable) else "",
    )


def sending_of(shown: Revealable) -> str:
    screening = shown.screening
    if screening.is_to_check:
        return "to check: you see it in a form before it is sent"
    is_whole = (screening.title.text, screening.text.text) == (shown.title, shown.text)
    return "" if is_whole else "what you marked as your own is held back from players"


def _missed(clue: Note, prep: Prep) -> str:
    scene = prep.scene_of(clue)
    return dotted(
        bold(clue.title), escape(scene.title) if scene else "", escape(shortened(one_line(clue.text), 120))
    )


def _own_facts(shown: Note) -> str:
    match shown:
        case Scene():
            return dotted(shown.pace, "played" if shown.played else "not played")
        case History():
            waits = "waits for its item" * (shown.by_name and not shown.item_id)
            return dotted(f"{escape(shown.skill)}, difficulty {shown.difficulty}", waits)
        case Recipe():
            known = (
                f"known at {escape(shown.skill)} {shown.difficulty}" if shown.difficulty else "known to all"
            )
            return known + " once it is taught" * shown.held_back
        case Clock():
            return dotted(f"{shown.filled}/{shown.steps}", "shown" if shown.shown else "hidden")
        case RandomTable():
            return dotted(shown.dice, counted(len(shown.entries), "entry", "entries"))
        case Pregenerated():
            return "not offered yet" if shown.held_back else "offered to new players"
        case Memo() | NpcNote() | Clue() | Keepsake():
            return ""
        case _:
            assert_never(shown)
