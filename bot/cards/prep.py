"""The GM's notes, and a character's journal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Field, File, Form, Row, Select, control
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sizes import MESSAGE, clipped, length, page_of
from core import limits
from core.party import Character
from core.prep import REVEALABLE, Note, Prep
from core.reports import Journal, NoteReport
from core.text import capitalised, one_line, shortened

_EXCERPT = 280
_NOTES_A_PAGE = 10
_BUTTONS_A_ROW = 5


def long_text(head: Sequence[str], text: str, foot: Sequence[str], rows: Sequence[Row] = ()) -> Card:
    """Text too long for one message comes whole as a file beside it."""
    lines = [*head, escape(text), *foot]
    if length("\n".join(lines)) <= MESSAGE:
        return Card(lines, "secret", rows)
    whole = File("whole-text.txt", text.encode())
    return Card([*lines, small("The whole text is attached.")], "secret", rows, files=[whole])


def note(report: NoteReport, done: str = "") -> Card:
    shown, prep = report.note, report.prep
    buttons = [Button("Edit…", control("edit_note", shown.id))] if shown.kind != "recipe" else []
    if shown.kind == "scene":
        label = "Mark unplayed" if shown.played else "Mark played"
        buttons.append(Button(label, control("mark_played", shown.id, not shown.played)))
    if shown.kind in REVEALABLE and not shown.known_to_all:
        buttons.append(Button("Reveal to all", control("reveal_note", shown.id)))
    return long_text(
        [small(done), f"## {escape(shown.title)}"], shown.text, _particulars(shown, prep), [buttons]
    )


def removed(report: NoteReport) -> Card:
    """Hands the text back, in case that was the wrong note."""
    head = [f"Removed {bold(report.note.title)}, from journals too. It read:"]
    return long_text(head, report.note.text, _particulars(report.note, report.prep))


def form(shown: Note) -> Form:
    fields = [Field("title", "Title", limits.TITLE_LENGTH, shown.title), _text_field(shown, required=False)]
    if shown.kind == "scene":
        ways = "\n".join(shown.ways)
        fields.append(Field("ways", "Ways forward, one a line", MESSAGE, ways, required=False, long=True))
    if shown.kind == "npc":
        label = "The reason behind what they do"
        fields.append(Field("reason", label, limits.REMARK_LENGTH, shown.reason, required=False, long=True))
    return Form(f"Edit {shown.kind}", control("save_note", shown.id), fields)


def lore_form(history: Note) -> Form:
    fields = [
        _text_field(history, required=True),
        Field("skill", "Skill that uncovers it", limits.NAME_LENGTH, history.skill),
        Field("difficulty", "Difficulty", 4, str(history.difficulty)),
    ]
    return Form(f"History of {history.title}", control("save_lore", history.item_id), fields)


def listing(prep: Prep, page_number: int, search: str) -> Card:
    notes = [each for each in reversed(prep.notes) if each.matches(search)]
    page = page_of(
        [f"{bold(each.title)}\n{small(clipped(_facts(each, prep), 200))}" for each in notes],
        page_number,
        _NOTES_A_PAGE,
    )
    nothing = f"No note matches “{escape(search)}”." if search else "No notes yet. `/prep add` makes one."
    rows: list[Row] = [page.buttons(lambda number: control("prep_page", number, search))]
    if notes:
        rows.insert(
            0,
            Select("Open a note", control("open_note"), [(each.title, each.id) for each in notes[page.span]]),
        )
    return Card(["## Prep", *(page.lines or [nothing]), small(page.place)], "secret", rows)


def review(prep: Prep, page_number: int) -> Card:
    missed = prep.missed_clues
    known = [each for each in prep.notes if each.kind in REVEALABLE and prep.knowers(each)]
    sections = {
        "Clues from played scenes that nobody has": [_missed(clue, prep) for clue in missed],
        "Action scenes with no clue": [escape(each.title) for each in prep.scenes_without_a_clue],
        "Scenes with fewer than two ways forward": [escape(each.title) for each in prep.dead_ends],
        "NPCs with no reason": [escape(each.title) for each in prep.npcs_without_a_reason],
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
    # The missed clues come first, so a page's span picks out its own.
    reveals = [
        Button(
            f"Reveal: {shortened(clue.title, 24)}", control("reveal_missed", clue.id, page.number), "primary"
        )
        for clue in missed[page.span]
    ]
    rows = [reveals[start : start + _BUTTONS_A_ROW] for start in range(0, len(reveals), _BUTTONS_A_ROW)]
    rows.append(page.buttons(lambda number: control("review_page", number)))
    return Card(
        ["## Review", *(page.lines or ["Nothing needs attention."]), small(page.place)], "secret", rows
    )


def revealed_to(report: NoteReport, character: Character | None) -> Card:
    where = f"{bold(character.name)}'s journal, unannounced" if character else "everyone's journal"
    return Card([f"{bold(report.note.title)} is now in {where}."], "secret")


def entry(shown: Note) -> Card:
    """A note as a player reads it: none of the GM's own fields."""
    lines = long_text(
        [f"## {escape(shown.title)}"], _body(shown), [small(f"{_kind(shown)} · kept in `/journal`")]
    )
    return replace(lines, tone="plain")


def journal(report: Journal, page_number: int, search: str) -> Card:
    character = report.character
    notes = [each for each in report.notes if each.matches(search)]
    excerpts = [
        f"{bold(each.title)} · {_kind(each)}\n{escape(shortened(one_line(_body(each)), _EXCERPT))}"
        for each in notes
    ]
    page = page_of([excerpt.strip() for excerpt in excerpts], page_number, _NOTES_A_PAGE)
    nothing = (
        f"Nothing matches “{escape(search)}”." if search else "Nothing yet. Clues and handouts are kept here."
    )
    rows: list[Row] = [page.buttons(lambda number: control("journal_page", character.id, number, search))]
    if notes:
        options = [(each.title, each.id) for each in notes[page.span]]
        rows.insert(0, Select("Read one in full", control("read_entry", character.id), options))
    return Card(
        [f"## {escape(character.name)}'s journal", *(page.lines or [nothing]), small(page.place)],
        "secret",
        rows,
    )


def _text_field(shown: Note, *, required: bool) -> Field:
    return Field("text", "Text", limits.NOTE_LENGTH, shown.text, required=required, long=True)


def _kind(shown: Note) -> str:
    return {"npc": "NPC", "lore": "History"}.get(shown.kind, capitalised(shown.kind))


def _body(shown: Note) -> str:
    parts = (f"{each.quantity} {each.name}" if each.quantity > 1 else each.name for each in shown.ingredients)
    return f"Made from {', '.join(parts)}." if shown.kind == "recipe" else shown.text


def _particulars(shown: Note, prep: Prep) -> list[str]:
    return [
        escape(_body(shown)) if shown.kind == "recipe" else "",
        *(["**Ways forward**"] if shown.ways else []),
        *(f"- {escape(way)}" for way in shown.ways),
        f"**Reason:** {escape(shown.reason)}" if shown.reason else "",
        small(_facts(shown, prep)),
    ]


def _facts(shown: Note, prep: Prep) -> str:
    scene = prep.scene_of(shown)
    own = {
        "scene": dotted(shown.pace, "played" if shown.played else "not played"),
        "lore": f"{escape(shown.skill)}, difficulty {shown.difficulty}",
        "recipe": f"known at {escape(shown.skill)} {shown.difficulty}"
        if shown.difficulty
        else "known to all",
    }
    return dotted(
        _kind(shown),
        own.get(shown.kind, ""),
        f"in {escape(scene.title)}" if scene else "",
        f"known to {listed(prep.knowers(shown)) or 'nobody'}" if shown.kind in REVEALABLE else "",
    )


def _missed(clue: Note, prep: Prep) -> str:
    scene = prep.scene_of(clue)
    return dotted(bold(clue.title), escape(scene.title) if scene else "")
