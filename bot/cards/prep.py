"""The GM's notes."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.card import Button, Card, Field, Form, Row, Select, control_id, field_marks, in_rows
from bot.cards.markup import MARKDOWN, bold, dotted, escape, listed, quote, small
from bot.cards.sheets import sheet_lines
from bot.cards.sizes import MESSAGE, clipped, first_of, long_text, page_by_count, page_of
from core import limits, marks
from core.phrases import Phrase, all_of, tr, tr_count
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
from core.text import capitalised, one_line, shortened

_NOTES_A_PAGE = 10
_KINDS = {
    "scene": Phrase("Scene"),
    "clue": Phrase("Clue"),
    "npc": Phrase("NPC"),
    "handout": Phrase("Handout"),
    "recipe": Phrase("Recipe"),
    "lore": Phrase("History"),
    "character": Phrase("Character"),
    "clock": Phrase("Clock"),
    "table": Phrase("Table"),
    "note": Phrase("Note"),
    "keepsake": Phrase("Keepsake"),
    "aloud": Phrase("A passage"),
    "wrote": Phrase("Your own note"),
    "check": Phrase("Check"),
    "foes": Phrase("Foes"),
    "loot": Phrase("Loot"),
    "shop": Phrase("Shop"),
    "peril": Phrase("Peril"),
}


def note(report: NoteReport, done: str = "") -> Card:
    shown, prep = report.note, report.prep
    buttons = [Button(tr("Edit…"), control_id("edit_note", shown.id))] if shown.kind != "recipe" else []
    if shown.kind == "scene":
        label = tr("Mark unplayed") if shown.played else tr("Mark played")
        buttons.append(Button(label, control_id("mark_played", shown.id, not shown.played)))
        buttons.append(Button(tr("Run"), control_id("scene_enter", shown.id), "primary"))
    if isinstance(shown, Revealable) and (not shown.known_to_all or shown.has_earlier_copies):
        buttons.append(Button(tr("Reveal to all"), control_id("reveal_note", shown.id)))
    if shown.kind == "recipe" and shown.held_back:
        buttons.append(Button(tr("Teach"), control_id("teach", shown.id), "primary"))
    if shown.kind == "table":
        buttons.append(Button(tr("Roll"), control_id("table_roll", shown.id), "primary"))
    if shown.kind == "character":
        label, name = (
            (tr("Offer"), "character_offer") if shown.held_back else (tr("Withdraw"), "character_withdraw")
        )
        buttons.append(Button(label, control_id(name, shown.id)))
    if shown.text:
        buttons.append(Button(tr("Read a part…"), control_id("parts_page", shown.id, 1)))
    if shown.kind == "npc":
        buttons.append(Button(tr("Sheet…"), control_id("npc_sheet", shown.id)))
    sheet = first_of(sheet_lines(report.character.sheet, None, MARKDOWN), 1000) if report.character else []
    retry = (
        tr("Anyone who has studied it already needs `/prep lore retry:True`.") if shown.kind == "lore" else ""
    )
    unknown = (
        tr("⚠️ No sheet has {skill}, so nobody knows this recipe yet.", skill=escape(shown.skill))
        if shown.kind == "recipe"
        else ""
    )
    return long_text(
        [small(done), f"## {escape(shown.title)}"],
        shown.text,
        [*sheet, *particulars_of(shown, prep), small(retry), unknown if report.skill_unknown else ""],
        [buttons],
    )


def removed(report: NoteReport, *, is_replaced: bool = False) -> Card:
    """Hands the text back, in case that was the wrong note."""
    is_known = isinstance(report.note, Revealable) and report.note.is_revealed
    title = bold(report.note.title)
    head = [
        (small(tr("Journals keep what players were given.")) if is_known else ""),
        tr("Replaced {title}. It read:", title=title)
        if is_replaced
        else tr("Removed {title}. It read:", title=title),
    ]
    return long_text(head, report.note.text, particulars_of(report.note, report.prep))


def form(shown: Note) -> Form:
    fields = [
        Field("title", tr("Title"), limits.TITLE_LENGTH, shown.title),
        _text_field(shown, required=False),
    ]
    if shown.kind == "scene":
        ways = "\n".join(shown.ways)
        fields.append(Field("ways", tr("Ways forward, one a line"), MESSAGE, ways, required=False, long=True))
    if shown.kind == "npc":
        label = tr("The reason behind what they do")
        fields.append(Field("reason", label, limits.REMARK_LENGTH, shown.reason, required=False, long=True))
    return Form(
        tr("Edit {name}", name=shown.title),
        control_id("save_note", shown.id, marks.of(as_in_its_form(shown))),
        fields,
    )


def lore_form(history: History) -> Form:
    fields = [
        _text_field(history, required=True),
        Field("skill", tr("Skill that uncovers it"), limits.NAME_LENGTH, history.skill),
        Field("difficulty", tr("Difficulty"), 4, str(history.difficulty)),
    ]
    # A new history's skill and difficulty are only proposed, so they are saved even if left alone.
    shown = field_marks(history.text, history.skill, history.difficulty) if history.text else ""
    return Form(
        tr("History of {title}", title=history.title), control_id("save_lore", history.item_id, shown), fields
    )


def listing(prep: Prep, page_number: int, search: str) -> Card:
    notes = [each for each in reversed(prep.notes) if each.matches(search)]
    page = page_by_count(len(notes), page_number, _NOTES_A_PAGE)
    lines = [f"{bold(each.title)}\n{small(clipped(_facts(each, prep), 200))}" for each in notes[page.span]]
    nothing = (
        tr("No note matches “{search}”.", search=escape(search))
        if search
        else tr("No notes yet. `/prep import` reads an outline, and `/prep add` makes one.")
    )
    rows: list[Row] = [
        page.buttons(lambda number: control_id("prep_page", number, search))
        + [Button(tr("As an outline"), control_id("prep_outline"))] * bool(prep.notes)
    ]
    if notes:
        rows.insert(
            0,
            Select(
                tr("Open a note"),
                control_id("open_note"),
                [(each.title, each.id) for each in notes[page.span]],
            ),
        )
    return Card([tr("## Prep"), *(lines or [nothing]), small(page.place)], "secret", rows)


def review(prep: Prep, page_number: int) -> Card:
    missed, strays = prep.missed_clues, prep.stray_clues
    known = [each for each in prep.notes if isinstance(each, Revealable) and prep.knowers(each)]
    sections = {
        tr("Clues from played scenes that nobody has"): [_missed(clue, prep) for clue in missed],
        tr("Clues that belong to no scene, and that nobody has"): [_missed(clue, prep) for clue in strays],
        tr("Action scenes with no clue"): [escape(each.title) for each in prep.scenes_without_a_clue],
        tr("Scenes with fewer than two ways forward"): [escape(each.title) for each in prep.dead_ends],
        tr("NPCs with no reason"): [escape(each.title) for each in prep.npcs_without_a_reason],
        tr("Titles that several notes have"): [escape(each.title) for each in prep.namesakes],
        tr("Who knows what"): [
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
            tr("Reveal: {title}", title=shortened(clue.title, 24)),
            control_id("reveal_missed", clue.id, page.number),
            "primary",
        )
        for clue in [*missed, *strays][page.span]
    ]
    rows = in_rows(reveals)
    rows.append(page.buttons(lambda number: control_id("review_page", number)))
    return Card(
        [tr("## Review"), *(page.lines or [tr("Nothing needs attention.")]), small(page.place)],
        "secret",
        rows,
    )


def revealed_to(shown: Revealable, entries: Sequence[Entry]) -> Card:
    title, names = bold(shown.title), [bold(entry.name) for entry in entries if entry.character_id]
    if names:
        told = tr_count(
            "{title} is now in {names}'s journal, unannounced.",
            "{title} is now in the journals of {names}, unannounced.",
            len(names),
            title=title,
            names=all_of(names),
        )
    elif any(entry.apart for entry in entries):
        told = tr("{title} is now in the journals of those who are here.", title=title)
    else:
        told = tr("{title} is now in everyone's journal.", title=title)
    return Card(
        [told, "" if shown.screening.is_to_check else small(capitalised(sending_of(shown)))], "secret"
    )


def _text_field(shown: Note, *, required: bool) -> Field:
    return Field("text", tr("Text"), limits.NOTE_LENGTH, shown.text, required=required, long=True)


def kind_named(kind: str) -> str:
    return _KINDS[kind]()


def known_to(names: Sequence[str]) -> str:
    return tr("known to {names}", names=listed(names)) if names else tr("known to nobody")


def cue_line(cue: Cue) -> str:
    if cue.kind == "aloud":
        return f"{quote(cue.text)}\n{with_pictures(cue.pictures)}"
    said = escape(", ".join(cue.text.splitlines())) + (f" → {escape(cue.earns)}" if cue.earns else "")
    return dotted(
        f"**{kind_named(cue.kind)}:** {said}",
        (tr("at stake: {stakes}", stakes=escape(cue.stakes)) if cue.stakes else ""),
    )


def with_pictures(pictures: Sequence[Illustration]) -> str:
    return (
        small(
            tr_count(
                "With {count:,} picture: {names}",
                "With {count:,} pictures: {names}",
                len(pictures),
                names=listed(each.alt for each in pictures),
            )
        )
        if pictures
        else ""
    )


def particulars_of(shown: Note, prep: Prep) -> list[str]:
    ways = shown.ways if shown.kind == "scene" else ()
    return [
        escape(shown.body) if shown.kind == "recipe" else "",
        *(cue_line(cue) for cue in (shown.cues if shown.kind == "scene" else ())),
        *([tr("**Ways forward**")] if ways else []),
        *(f"- {escape(way)}" for way in ways),
        tr("**Reason:** {reason}", reason=escape(shown.reason))
        if shown.kind == "npc" and shown.reason
        else "",
        *(map(escape, (shown.concept, shown.sheet, shown.background)) if shown.kind == "character" else ()),
        tr("**Known as:** {alias}", alias=escape(shown.alias)) if shown.kind == "npc" and shown.alias else "",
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
        tr("in {title}", title=escape(scene.title)) if scene else "",
        escape(shown.adventure) if shown.kind == "npc" else "",
        (tr("no longer in its outline") if shown.absence == "dropped" else ""),
        known_to(prep.knowers(shown)) if isinstance(shown, Revealable) else "",
        (
            tr("players have an earlier text")
            if isinstance(shown, Revealable) and shown.has_earlier_copies
            else ""
        ),
        sending_of(shown) if isinstance(shown, Revealable) else "",
    )


def sending_of(shown: Revealable) -> str:
    screening = shown.screening
    if screening.is_to_check:
        return tr("to check: you see it in a form before it is sent")
    is_whole = (screening.title.text, screening.text.text) == (shown.title, shown.text)
    return "" if is_whole else tr("what you marked as your own is held back from players")


def _missed(clue: Note, prep: Prep) -> str:
    scene = prep.scene_of(clue)
    return dotted(
        bold(clue.title), escape(scene.title) if scene else "", escape(shortened(one_line(clue.text), 120))
    )


def _own_facts(shown: Note) -> str:
    match shown:
        case Scene():
            return dotted(
                tr("incidental") if shown.pace == "incidental" else tr("action"),
                tr("played") if shown.played else tr("not played"),
            )
        case History():
            waits = tr("waits for its item") if shown.by_name and (not shown.item_id) else ""
            return dotted(
                tr(
                    "{skill}, difficulty {difficulty}", skill=escape(shown.skill), difficulty=shown.difficulty
                ),
                waits,
            )
        case Recipe():
            known = (
                tr("known at {skill} {difficulty}", skill=escape(shown.skill), difficulty=shown.difficulty)
                if shown.difficulty
                else tr("known to all")
            )
            return dotted(known, tr("not taught yet") if shown.held_back else "")
        case Clock():
            return dotted(f"{shown.filled}/{shown.steps}", tr("shown") if shown.shown else tr("hidden"))
        case RandomTable():
            return dotted(shown.dice, tr_count("{count:,} entry", "{count:,} entries", len(shown.entries)))
        case Pregenerated():
            return tr("not offered yet") if shown.held_back else tr("offered to new players")
        case Memo() | NpcNote() | Clue() | Keepsake():
            return ""
        case _:
            assert_never(shown)
