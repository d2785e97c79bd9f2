"""An adventure's headings, and a note's paragraphs, for the GM to point at."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import log
from bot.cards.card import OPTIONS_A_LIST, Button, Card, Row, Select, control_id, in_rows
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.prep import kind_named
from bot.cards.sizes import page_by_count, page_of
from core.phrases import tr
from core.records.contents import Chapter, Contents, Paragraph
from core.records.log import Entry
from core.records.prep import Note, Pregenerated
from core.text import first_words, one_line, shortened

_PARTS_A_PAGE = 8
_A_HEADING = 70


def contents(
    shown: Contents, page_number: int, back: Button | None, scene_id: int = 0, heading: str = ""
) -> Card:
    """`scene_id` is the scene that Back leads to, or 0. A page of 0 is the one that has that scene."""
    own = next((place for place, each in enumerate(shown.chapters) if each.note.id == scene_id), 0)
    page = page_by_count(len(shown.chapters), page_number or own // OPTIONS_A_LIST + 1, OPTIONS_A_LIST)
    chapters = shown.chapters[page.span]
    lines = [heading, f"### {escape(shown.adventure)}" if shown.adventure else tr("### Contents")]
    depth = -1
    for each in chapters:
        # A list cannot begin indented, nor skip a level.
        depth = min(each.depth, depth + 1)
        lines.append(f"{'  ' * depth}- {_line(each, shown)}")
    options = [
        ("· " * each.depth + each.title, f"{each.note.id} {place}") for place, each in enumerate(chapters)
    ]
    others = [(title or tr("Your other notes"), note_id) for title, note_id in shown.others.items()]
    removal = tr("Remove the adventure") if shown.adventure else tr("Remove all these")
    rows: list[Row] = [
        Select(tr("Open…"), control_id("contents_open"), options) if options else [],
        page.buttons(lambda number: control_id("scene_list", scene_id, number, shown.note_id)),
        Select(tr("Another adventure…"), control_id("scene_list", scene_id, 0, 0), others[-OPTIONS_A_LIST:])
        if others
        else [],
        [
            *filter(None, [back]),
            Button(removal, control_id("adventure_remove", shown.note_id, False), "danger"),
        ],
    ]
    return Card([*lines, small(page.place)], "secret", rows)


def _line(chapter: Chapter, shown: Contents) -> str:
    title, note = shortened(chapter.title, _A_HEADING), chapter.note
    if chapter.only_gathers:
        return escape(title)
    return dotted(
        f"▶ {bold(title)}" if note == shown.current else escape(title),
        tr("played") if note.kind == "scene" and note.played else "",
        kind_named(note.kind) if note.kind != "scene" else "",
        tr("no longer in the outline") if note.absence == "dropped" else "",
    )


def parts(note: Note, paragraphs: Sequence[Paragraph], page_number: int, back: Button) -> Card:
    numbered = [f"**{place}.** {escape(each.text)}\n" for place, each in enumerate(paragraphs, start=1)]
    page = page_of(numbered, page_number, _PARTS_A_PAGE)
    buttons = [
        Button(f"{place}. {first_words(one_line(each.text), 12)}", control_id("part_open", note.id, each.key))
        for place, each in list(enumerate(paragraphs, start=1))[page.span]
    ]
    hint = tr("Press one to trim it and read it aloud.") if paragraphs else tr("This has no text.")
    rows = [
        *in_rows(buttons),
        [*page.buttons(lambda number: control_id("parts_page", note.id, number)), back],
    ]
    return Card([f"### {escape(note.title)}", *page.lines, small(dotted(hint, page.place))], "secret", rows)


def tidied(entry: Entry) -> Card:
    kept = tr("Journals keep what players were given.") if entry.event.kind == "notes_removed" else ""
    return replace(log.announcement(entry, small(kept)), tone="secret", rows=[log.undo_button(entry)])


def offered(now: Sequence[Pregenerated], to_check: Sequence[Pregenerated]) -> Card:
    lines = [
        tr("New players can now pick: {names}.", names=listed(each.words_for_players.title for each in now))
        if now
        else "",
        tr("These may hold a remark of your own. Look each over to offer it.") if to_check else "",
    ]
    buttons = [
        Button(shortened(each.title, 30), control_id("character_offer", each.id)) for each in to_check[:20]
    ]
    return Card(lines if any(lines) else [tr("They are all on offer already.")], "secret", in_rows(buttons))
