"""The party's journal: a page of it, and one thing in full."""

from typing import assert_never

from bot.cards import journal, sessions, story
from bot.cards.card import Button, Card, Field, Form, Row, Select, control_id
from bot.cards.markup import bold, dotted, escape, quote, small
from bot.cards.prep import kind_named
from bot.cards.sizes import MESSAGE, Page, first_of, long_text
from core import limits
from core.phrases import Phrase, in_quotes, tr
from core.records import events
from core.records.journals import Learnt
from core.records.log import Entry
from core.records.story import Met, PartyJournal, Recap, Remembered, Section
from core.text import first_sentences, one_line, shortened

_EXCERPT = 90
_SECTIONS: dict[Section, Phrase] = {
    "all": Phrase("Everything"),
    "recaps": Phrase("Recaps"),
    "people": Phrase("People"),
    "clues": Phrase("Clues"),
    "notes": Phrase("Notes and messages"),
}


def card(report: PartyJournal) -> Card:
    section, search = report.section, report.search
    page = Page((), slice(0), report.page, report.pages)
    summaries = [_summary(each) for each in report.shown]
    lines = [f"{bold(title)}\n{small(escape(_excerpt(text)))}".strip() for title, text in summaries]
    nothing = tr("Nothing matches “{search}”.", search=escape(search)) if search else tr("Nothing yet.")
    options = [
        (
            dotted(title, shortened(one_line(text), 40)),
            f"{each.id} {each.name if isinstance(each, Met) else ''}".strip(),
        )
        for each, (title, text) in zip(report.shown, summaries, strict=True)
    ]
    rows: list[Row] = [
        Select(tr("Read one in full"), control_id("story_read", section), options) if options else [],
        Select(
            _SECTIONS[section](),
            # Without a search, so that it differs from the button for the first page.
            control_id("story_page", section, 1),
            [(label(), key) for key, label in _SECTIONS.items()],
        ),
        [
            *page.buttons(lambda number: control_id("story_page", section, number, search)),
            Button(tr("Search…"), control_id("story_search")),
            Button(tr("Write…"), control_id("story_write")),
        ],
    ]
    return Card([tr("## The party's journal"), *(lines or [nothing]), small(page.place)], rows=rows)


def _excerpt(text: str) -> str:
    return first_sentences(one_line(text[: 2 * _EXCERPT]), _EXCERPT)


def _summary(shown: Remembered) -> tuple[str, str]:
    """A title, and some of its text."""
    match shown:
        case Recap():
            return tr("Session {number}", number=shown.session.number), " ".join(
                story.within(shown.story, MESSAGE, story.AS_TEXT)
            )
        case Met():
            return shown.name, in_quotes(shown.said[-1]) if shown.said else tr("Met in a fight.")
        case Learnt():
            return f"{kind_named(shown.kind)}: {shown.title}", shown.text
        case Entry(event=events.Kept(text=text)):
            return tr("A message by {name}", name=shown.name), text
        case Entry():
            return tr("A note by {user_name}", user_name=shown.user_name), getattr(shown.event, "text", "")
        case _:
            assert_never(shown)


def in_full(shown: Remembered, *, may_change: bool) -> Card:
    match shown:
        case Recap():
            return sessions.remembered(shown, may_rewrite=may_change)
        case Met():
            said = first_of([f"{quote(each)}\n" for each in reversed(shown.said)], MESSAGE - 200)
            fought = small(tr("Met in a fight.") if shown.has_fought else "")
            return Card([f"## {escape(shown.name)}", fought, *said], portrait=shown.portrait)
        case Learnt():
            return journal.entry(shown)
    title, text = _summary(shown)
    link = (
        tr("[The message](https://discord.com/channels/{link})", link=shown.event.link)
        if isinstance(shown.event, events.Kept)
        else ""
    )
    secrecy = tr("Only its thread's group and the GMs can read it.") if shown.place else ""
    buttons = [Button(tr("Remove"), control_id("story_remove", shown.id))] if may_change else []
    return long_text(
        [f"### {escape(title)}"], text, [small(dotted(f"<t:{shown.at}:d>", link)), small(secrecy)], [buttons]
    )


def search_form() -> Form:
    field = Field("search", tr("Words to look for"), limits.SEARCH_LENGTH, required=False)
    return Form(tr("Search the party's journal"), control_id("story_found"), [field])


def writing_form(*, is_private: bool) -> Form:
    label = tr("This thread's group can read this") if is_private else tr("The whole party can read this")
    field = Field("text", label, limits.PLAN_LENGTH, long=True)
    return Form(tr("Write in the party's journal"), control_id("story_written"), [field])
