"""An outline: the form for it, what came of it, and the prep as one."""

from collections.abc import Callable, Iterator, Sequence

from bot.cards import log
from bot.cards.card import Button, Card, Field, File, Form, control_id
from bot.cards.markup import dotted, escape, small
from bot.cards.prep import kind_named
from bot.cards.sizes import MESSAGE, clipped, first_of
from core.games import Game
from core.phrases import Phrase, tr, tr_count
from core.records.outlines import Draft, Imported
from core.records.prep import Note, Revealable, kind_of, pictures_of
from core.records.sendings import screening
from core.sheet_text import write_sheet
from core.text import counted, one_line, shortened

_COUNTED: dict[str, Callable[[int], str]] = {
    "scene": lambda count: tr_count("{count:,} scene", "{count:,} scenes", count),
    "clue": lambda count: tr_count("{count:,} clue", "{count:,} clues", count),
    "npc": lambda count: tr_count("{count:,} NPC", "{count:,} NPCs", count),
    "handout": lambda count: tr_count("{count:,} handout", "{count:,} handouts", count),
    "recipe": lambda count: tr_count("{count:,} recipe", "{count:,} recipes", count),
    "lore": lambda count: tr_count("{count:,} history", "{count:,} histories", count),
    "character": lambda count: tr_count(
        "{count:,} ready-made character", "{count:,} ready-made characters", count
    ),
    "clock": lambda count: tr_count("{count:,} clock", "{count:,} clocks", count),
    "table": lambda count: tr_count("{count:,} random table", "{count:,} random tables", count),
    "note": lambda count: tr_count("{count:,} note", "{count:,} notes", count),
}
_TITLES = 150
_GAPS = 1400
_LEFT_OUT = 500
_RECIPES = 300


def form(game: Game) -> Form:
    hint = tr(
        "## The stairs\n> Read this aloud.\n- Check: {check_example}\n- Next: The stacks, The roof",
        check_example=game.check_example,
    )
    field = Field("outline", tr("Markdown; a longer one goes in as a file"), MESSAGE, hint=hint, long=True)
    return Form(tr("Import an outline"), control_id("outline_pasted"), [field])


def imported(report: Imported) -> Card:
    gaps = [f"- {escape(gap)}" for gap in report.gaps[: _GAPS // 10]]
    shown = first_of(gaps, _GAPS)
    left_out = _left_out(report.left_out)
    is_cut = shown != gaps or len(gaps) < len(report.gaps) or len(escape(left_out)) > _LEFT_OUT
    changed = (*report.made, *report.updated)
    untaught = [each for each in changed if each.kind == "recipe" and each.held_back and not each.scene_id]
    are_few = sum(len(each.title + each.body) for each in untaught) <= _RECIPES
    unsent = sum(isinstance(each, Revealable) and each.has_earlier_copies for each in changed)
    lines = [
        "## " + (escape(report.title[:_TITLES]) or tr("Your outline")),
        *(escape(clipped(line, _TITLES)) for line in _by_kind(Phrase("Made {notes}: {titles}"), report.made)),
        *(
            escape(clipped(line, _TITLES))
            for line in _by_kind(Phrase("Updated {notes}: {titles}"), report.updated)
        ),
        (
            tr_count("Set {count:,} NPC sheet.", "Set {count:,} NPC sheets.", report.sheets)
            if report.sheets
            else ""
        ),
        "" if report.entry else tr("Nothing has changed."),
        ""
        if report.has_scenes
        else tr("It has no scene. **Run** opens its contents, and any part can be read aloud."),
        tr("No longer in the file, and off the route: {titles}", titles=_titles(report.dropped))
        if report.dropped
        else "",
        tr("Not offered to players yet: {titles}", titles=_titles(report.held_back))
        if report.held_back
        else "",
        (
            tr_count(
                "Players keep the earlier text of {count:,} note, until you reveal again.",
                "Players keep the earlier text of {count:,} notes, until you reveal again.",
                unsent,
            )
            if unsent
            else ""
        ),
        (
            tr("Loot that is on offer keeps what it has. To remove any, undo its offer.")
            if any(each.kind == "scene" and bool(each.loot_id) for each in report.updated)
            else ""
        ),
        (
            tr_count(
                "To check, in a form, when you send them: {count:,} text.",
                "To check, in a form, when you send them: {count:,} texts.",
                report.to_check,
            )
            if report.to_check
            else ""
        ),
        *(
            tr("**Recipe:** {title}. {body}", title=escape(each.title), body=escape(each.body))
            for each in untaught
            if are_few
        ),
        (tr("Teach its recipes from `/prep list`.") if not are_few else ""),
        tr_count("### {count:,} gap", "### {count:,} gaps", len(report.gaps)) if gaps else tr("No gaps."),
        *(shown[:-1] if shown != gaps else shown),
        small(clipped(escape(left_out), _LEFT_OUT)),
        (small(tr("All of them are attached.")) if is_cut else ""),
        small(
            dotted(
                (tr("{unchanged:,} as before", unchanged=report.unchanged) if report.unchanged else ""),
                (
                    tr_count(
                        "{count:,} other note of yours left alone",
                        "{count:,} other notes of yours left alone",
                        report.others,
                    )
                    if report.others
                    else ""
                ),
                tr("players see nothing until you send it"),
            )
        ),
    ]
    buttons = [Button(tr("Run"), control_id("adventure_run", report.note_id), "primary")]
    if report.held_back:
        label = tr_count("Offer {count:,} character", "Offer {count:,} characters", len(report.held_back))
        buttons.append(Button(label, control_id("characters_offer", report.note_id)))
    buttons += [
        Button(
            tr_count("Teach {count:,} recipe", "Teach {count:,} recipes", len(untaught)),
            control_id("teach", 0),
        )
    ] * (bool(untaught) and are_few)
    files = [File("gaps.txt", "\n".join(filter(None, (*report.gaps, left_out))).encode())] if is_cut else []
    choice = [
        Button(tr("Remove what is gone"), control_id("adventure_remove", report.note_id, True), "danger"),
        Button(tr("Keep it"), control_id("dropped_keep", report.note_id)),
    ]
    rows = [buttons + log.undo_button(report.entry), choice if report.dropped else []]
    return Card(lines, "secret", rows, files=files)


def _titles(notes: Sequence[Note]) -> str:
    return escape(clipped(", ".join(each.title for each in notes), 2 * _TITLES))


def _by_kind(line: Phrase, notes: Sequence[Note]) -> Iterator[str]:
    for kind, count in _COUNTED.items():
        if titles := [note.title for note in notes if kind_of(note) == kind]:
            yield line(notes=count(len(titles)), titles=", ".join(titles))


def _left_out(parts: Sequence[str]) -> str:
    return tr("Left out: {names}.", names=", ".join(parts)) if parts else ""


def as_files(outlines: Sequence[str], these: slice) -> Card:
    names = ["prep.md"] if len(outlines) == 1 else [f"prep-{place + 1}.md" for place in range(len(outlines))]
    files = [File(name, text.encode()) for name, text in zip(names, outlines, strict=True)]
    return Card(
        [tr("Your prep as an outline. Edit it, and give it to `/prep import`.")], "secret", files=files[these]
    )


def terminal_lines(read: Draft) -> Iterator[str]:
    outline, sheets = read.outline, {each.name: each.after for each in read.sheets}
    yield from [outline.title] * bool(outline.title)
    for note in outline.notes:
        yield f"{'  ' * bool(note.scene_id)}{kind_named(kind_of(note))}: {note.title}"
        parts = [("Text", note.text)]
        if note.kind == "scene":
            parts += [
                (
                    cue.kind.title()
                    if not screening(note, cue).is_to_check
                    else "To check"
                    if cue.kind == "aloud"
                    else f"{cue.kind.title()}, to check",
                    cue.text + (f" -> {cue.earns}" if cue.earns else ""),
                )
                for cue in note.cues
            ]
            parts.append(("Title", note.title_for_players))
            parts.append(("Next", "; ".join(note.ways)))
        elif note.kind == "npc":
            lines = write_sheet(sheets[note.title]).splitlines() if note.title in sheets else []
            parts += [("Known as", note.alias), ("Reason", note.reason), ("Sheet", "; ".join(lines))]
        elif note.kind == "clock":
            parts.append(("Steps", f"{note.filled}/{note.steps}"))
        elif note.kind == "table":
            parts += [("Dice", note.dice), *((each.faces, each.text) for each in note.entries)]
        elif note.kind == "character":
            parts += [("Concept", note.concept), ("Sheet", note.sheet), ("Background", note.background)]
        elif note.kind == "recipe":
            parts.append(("Makes it", note.body))
        if note.kind == "recipe" or note.kind == "lore":
            parts.append(("Skill", (f"{note.skill} {note.difficulty}" if note.skill else "")))
        parts += [("Picture", f"{each.alt} ({each.address})") for each in pictures_of(note)]
        indent = "  " * (1 + bool(note.scene_id))
        yield from (f"{indent}{label}: {shortened(one_line(text), 200)}" for label, text in parts if text)
    yield from filter(None, [_left_out(outline.left_out)])
    yield counted(len(read.gaps), "gap") if read.gaps else "No gaps"
    yield from (f"  {gap}" for gap in read.gaps)
    yield from (f"Advice: {each}" for each in read.advice)
