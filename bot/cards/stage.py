"""Speech, clocks, and the result of a random table."""

from collections.abc import Sequence

from bot.cards import notices
from bot.cards.card import Button, Card, Choice, Field, Form, control_id
from bot.cards.markup import bold, dotted, escape, quote, small
from bot.cards.party import OPEN_PANEL
from bot.cards.sizes import fits, page_by_count, with_the_whole_text
from core import limits
from core.phrases import tr, tr_count
from core.records.events import Drawn, Said
from core.records.log import Entry
from core.records.party import Character
from core.records.prep import Clock
from core.records.stage import Bar, ClockReport, Speaker
from core.records.subjects import Subject
from core.text import one_line, shortened

_CLOCKS_A_PAGE = 4
_A_NOTE = 100
TITLE_ON_A_BUTTON = 24


def saying_form(
    speakers: Sequence[Speaker], scene_id: int, chosen: int = 0, name: str = "", text: str = ""
) -> Form:
    options = [
        (
            each.name
            if each.known_as == each.name
            else tr("{name}, as {known_as}", name=each.name, known_as=each.known_as),
            each.id,
        )
        for each in speakers
    ]
    fields: list[Field | Choice] = [
        Field("text", tr("What the table hears"), limits.SPEECH_LENGTH, text, long=True),
        Choice("npc", tr("Who speaks"), [(tr("Narration"), 0), *options] if options else [], chosen),
        Field(
            "name",
            tr("Or another name") if options else tr("Who speaks; narration if empty"),
            limits.NAME_LENGTH,
            name,
            required=False,
        ),
    ]
    return Form(tr("Say"), control_id("say_sent", scene_id, bool(name)), fields)


def said(speech: Said) -> Card:
    lines = [f"### {escape(speech.speaker)}", quote(speech.text)] if speech.speaker else [escape(speech.text)]
    if not fits(lines):
        # Each line of a quotation costs two more characters.
        lines = [lines[0] if speech.speaker else "", escape(speech.text)]
    return with_the_whole_text(Card(lines, portrait=speech.portrait), speech.text)


def speaking_form(character: Character) -> Form:
    field = Field("text", tr("What the table hears"), limits.SPEECH_LENGTH, long=True)
    return Form(tr("{name} says", name=character.name), control_id("spoken", character.id), [field])


def correcting_form(entry_id: int, speech: Said) -> Form:
    field = Field("text", tr("What the table hears"), limits.SPEECH_LENGTH, speech.text, long=True)
    return Form(tr("Correct it"), control_id("say_corrected", entry_id), [field])


def correcting(entry_id: int) -> Button:
    return Button(tr("Correct it…"), control_id("say_correct", entry_id))


def own_speech(entry_id: int, speech: Said, remark: str = "") -> Card:
    buttons = [correcting(entry_id), Button(tr("Undo"), control_id("say_undo", entry_id))]
    return Card([remark, quote(shortened(one_line(speech.text), 200))], "secret", [buttons])


def after_saying(entry: Entry, scene_id: int, npc_id: int, *, was_heard: bool) -> Card:
    buttons = [
        Button(
            tr("Say more"),
            control_id("speak", entry.character_id)
            if entry.character_id
            else control_id("say", scene_id, npc_id, entry.id),
            "primary",
        ),
        correcting(entry.id),
        Button(tr("Undo"), control_id("say_undo", entry.id)),
        _way_back(scene_id),
    ]
    if not was_heard:
        return notices.held_back(
            Card([], "mixed", [buttons]), notices.show_the_table(Subject("entry", entry.id))
        )
    return Card([small(tr("The table has heard that."))], "secret", [buttons])


def _way_back(scene_id: int) -> Button:
    return Button(tr("Scene"), control_id("scene_show", scene_id)) if scene_id else OPEN_PANEL


def bar_line(bar: Bar | Clock) -> str:
    return f"{bold(bar.title)} {'▰' * bar.filled}{'▱' * (bar.steps - bar.filled)} {bar.filled}/{bar.steps}"


def clock(report: ClockReport) -> Card:
    if not (bar := report.bar):
        return Card([tr("The GM has put a clock away.")])
    return Card([bar_line(bar)], "bad" if bar.filled == bar.steps else "mixed")


def line_for_the_gm(shown: Clock) -> str:
    return dotted(bar_line(shown), "" if shown.shown else tr("hidden"))


def now_full(shown: Clock, scene_id: int) -> Card:
    lines = [
        tr("### The clock is full: {title}", title=escape(shown.title)),
        escape(shortened(shown.text, limits.PLAN_LENGTH)),
    ]
    return Card(lines, "secret", [[_way_back(scene_id)]])


def clock_buttons(shown: Clock, scene_id: int, page: int = 0) -> list[Button]:
    """One step on, and Show. They redraw a page of clocks or, with none, the scene."""
    label = f"{shortened(shown.title, TITLE_ON_A_BUTTON)} {shown.filled}/{shown.steps} +1"
    buttons = [Button(label, control_id("clock", shown.id, scene_id, page, "on"), disabled=shown.is_full)]
    if page or not shown.shown:
        buttons.append(Button(tr("Show"), control_id("clock", shown.id, scene_id, page, "show")))
    return buttons


def clocks(listed: Sequence[Clock], scene_id: int, page_number: int) -> Card:
    page = page_by_count(len(listed), page_number, _CLOCKS_A_PAGE)
    lines, rows = (
        [tr("### Clocks"), "" if listed else tr("A clock counts toward something that will happen.")],
        [],
    )
    for each in listed[page.span]:
        lines += [line_for_the_gm(each), small(escape(shortened(one_line(each.text), _A_NOTE)))]
        more = (("−1", "back"), (tr("Remove"), "remove"))
        own = (
            Button(label, control_id("clock", each.id, scene_id, page.number, doing)) for label, doing in more
        )
        rows.append([*clock_buttons(each, scene_id, page.number), *own])
    last = [Button(tr("A new clock…"), control_id("clock_new", scene_id), "primary")]
    last += page.buttons(lambda number: control_id("clock_page", scene_id, number))
    last += [Button(tr("Scene"), control_id("scene_show", scene_id))] * bool(scene_id)
    return Card(lines, "secret", [*rows, last])


def clock_form(scene_id: int) -> Form:
    steps = [
        (tr_count("{count:,} step", "{count:,} steps", each), each)
        for each in range(2, limits.CLOCK_STEPS + 1)
    ]
    fields: list[Field | Choice] = [
        Field("title", tr("What will happen"), limits.TITLE_LENGTH, hint=tr("The riders catch up")),
        Choice("steps", tr("After how many steps"), steps, 6),
    ]
    return Form(tr("A new clock, hidden until you show it"), control_id("clock_made", scene_id), fields)


def showing_form(shown: Clock, form_id: str) -> Form:
    field = Field("title", tr("What players see of its title"), limits.TITLE_LENGTH, shown.title_for_players)
    return Form(tr("Check, and show"), form_id, [field])


def drawn(entry_id: int, result: Drawn, scene_id: int) -> Card:
    buttons = [
        Button(tr("Send it"), control_id("table_send", entry_id, scene_id), "primary"),
        Button(tr("Roll again"), control_id("table_roll", result.table_id, scene_id)),
    ]
    return Card(
        [
            escape(result.text),
            small(
                dotted(
                    tr("{title}: rolled {face}", title=escape(result.title), face=result.face),
                    escape(result.written),
                    tr("only you see this"),
                )
            ),
        ],
        "secret",
        [buttons],
    )


def speech_undone() -> Card:
    return Card([tr("Those words are gone from the channel and the log.")], "secret")
