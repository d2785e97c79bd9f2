"""What a character knows, as their player reads it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Field, Form, Row, Select, control_id
from bot.cards.markup import bold, dotted, escape, small
from bot.cards.prep import kind_named
from bot.cards.sizes import long_text, page_by_count
from core import limits
from core.phrases import Phrase, tr
from core.records.events import ReadAloud
from core.records.journals import Journal, Learnt
from core.text import one_line, shortened

_EXCERPT = 200
_A_PAGE = 10
THE_PARTYS = Button(Phrase("The party's"), control_id("story_page", "all", 1, ""))


def own_note(shown: Learnt) -> Card:
    return replace(entry(shown), rows=[[Button(tr("Remove"), control_id("undo", shown.id))]])


def writing_form(character_id: int) -> Form:
    field = Field("text", tr("Only you and the GMs can read this"), limits.PLAN_LENGTH, long=True)
    return Form(tr("Write in your journal"), control_id("journal_written", character_id), [field])


def entry(shown: Learnt) -> Card:
    foot = small(dotted(kind_named(shown.kind), tr("kept in `/journal`")))
    return replace(
        long_text(
            [f"## {escape(shown.title)}" if shown.title else ""], shown.text, [foot], pictures=shown.pictures
        ),
        tone="plain",
    )


def passage(heard: ReadAloud) -> Card:
    return entry(Learnt(0, "aloud", heard.title, heard.text, pictures=heard.pictures))


def card(report: Journal, page_number: int, search: str, written: int = 0) -> Card:
    """What is new comes first, and so does a note that has just been `written`."""
    character = report.character
    entries = [each for each in report.entries if each.matches(search)]
    entries.sort(key=lambda each: (each.id not in report.news, each.id != written))
    page = page_by_count(len(entries), page_number, _A_PAGE)
    shown = entries[page.span]
    nothing = (
        tr("Nothing matches “{search}”.", search=escape(search))
        if search
        else tr("Nothing yet. What you hear and learn is kept here.")
    )
    rows: list[Row] = [page.buttons(lambda number: control_id("journal_page", character.id, number, search))]
    writing = [Button(tr("Write…"), control_id("journal_write", character.id))]
    rows.append([*(writing if character.has_sheet and not character.dead else []), THE_PARTYS])
    if shown:
        options = [
            (each.title if each.title and each.kind != "aloud" else _excerpt(each), each.id) for each in shown
        ]
        rows.insert(0, Select(tr("Read one in full"), control_id("read_entry", character.id), options))
    by_scene = any(each.scene for each in entries)
    lines = _lines(shown, by_scene=by_scene) or [nothing]
    return Card(
        [tr("## {name}'s journal", name=escape(character.name)), *lines, small(page.place)], "secret", rows
    )


def _lines(entries: Sequence[Learnt], *, by_scene: bool) -> list[str]:
    lines = []
    for each, before in zip(entries, [None, *entries], strict=False):
        if by_scene and (not before or before.scene_id != each.scene_id):
            lines.append("### " + (escape(each.scene) or (tr("A scene") if each.scene_id else tr("Besides"))))
        excerpt = escape(_excerpt(each))
        heading = dotted(each.title and bold(each.title), kind_named(each.kind))
        lines.append(f"> {excerpt}\n" if each.kind == "aloud" else f"{heading}\n{excerpt}".strip())
    return lines


def _excerpt(shown: Learnt) -> str:
    return shortened(one_line(shown.text[: 2 * _EXCERPT]), _EXCERPT)
