"""The story so far, in a line for each thing that happened."""

from collections import Counter
from collections.abc import Iterator

from bot.cards import log
from bot.cards.card import Card, control_id
from bot.cards.markup import MARKDOWN, Style, dotted, escape, small
from bot.cards.sentences import sentence
from bot.cards.sizes import bulk, clipped, page_of
from core.records import events
from core.records.blows import BlowEnd
from core.records.log import Entry
from core.records.story import CatchUp, Story, foes_of
from core.text import counted, first_sentences, one_line

AS_TEXT = Style(str, str, str)
# How much of a passage or a speech is told. Each is tried in turn, until the story fits.
_OPENINGS = (200, 120, 60)
_A_LINE = 300
_PERIL_IS_OVER = "The Dire Peril passed."
_BLOWS: dict[BlowEnd, str] = {
    "hangs": "A finishing blow hangs over {name}.",
    "stopped": "A finishing blow on {name} was stopped.",
    "missed": "A finishing blow missed {name}.",
    "landed": "A finishing blow landed on {name}.",
    "withdrawn": "A finishing blow was raised over {name}, and never fell.",
}


def lines(story: Story, style: Style = MARKDOWN, opening: int = _OPENINGS[0]) -> list[str]:
    told, title = [], ""
    for entry in story.beats:
        if isinstance(passage := entry.event, events.ReadAloud):
            heading = style.strong(style.text(passage.title)) if passage.title not in ("", title) else ""
            told.append(dotted(heading, _quoted(passage.text, style, opening)))
            title = passage.title
        elif isinstance(speech := entry.event, events.Said | events.Kept):
            speaker = speech.speaker if isinstance(speech, events.Said) else entry.name
            words = _quoted(speech.text, style, opening)
            told.append(f"{style.text(speaker)}: {words}" if speaker else words)
        else:
            told.append(clipped(_beat(entry, story, style), _A_LINE))
    return told


def within(story: Story, room: int, style: Style = MARKDOWN) -> list[str]:
    """Openings give way first, and then the earliest lines, since the latest matter most."""
    retold = [style.text(story.retold)] if story.retold else []
    room -= sum(map(bulk, retold))
    for opening in _OPENINGS:
        if bulk("\n".join(told := lines(story, style, opening))) <= room:
            return [*retold, *told]
    kept: list[str] = []
    while told and (room := room - bulk(told[-1]) - 1) > _OPENINGS[-1]:
        kept.insert(0, told.pop())
    return [*retold, *([f"…after {counted(len(told), 'earlier event')}"] if told else []), *kept]


def _quoted(text: str, style: Style, opening: int) -> str:
    return f"“{style.text(first_sentences(one_line(text[: 2 * opening]), opening))}”"


def _beat(entry: Entry, story: Story, style: Style) -> str:
    event, name = entry.event, style.text(entry.name)
    match event:
        case events.Noted():
            return f"The party learnt of {style.strong(style.text(event.title))}."
        case events.Looted():
            return f"The party found {style.text(', '.join(map(str, event.things)))}."
        case events.Declared(kind="peril_off"):
            return _PERIL_IS_OVER
        case events.Declared():
            return dotted("☠️ Dire Peril", style.text(event.reason))
        case events.Planned():
            return f"The party cheated death: {style.text(event.text)}"
        case events.Improved():
            return f"{name} improved {style.text(event.trait)} to {event.rank}."
        case events.Happened(kind="fight_started"):
            return _fight(entry, story, style)
        case events.Happened(kind="fight_ended"):
            return "The fight ended."
        case events.Happened(kind="finishing_blow"):
            return _BLOWS[story.blows.get(entry.id, "withdrawn")].format(name=name)
        case events.Made():
            return f"{name} joined the party."
        case events.Happened(kind="died"):
            return f"{name} died."
        case events.Revived():
            return f"{name} was saved." if event.plan_id else f"{name} came back from the dead."
    return f"{sentence(entry, style, story.around)}."


def _fight(entry: Entry, story: Story, style: Style) -> str:
    fight = story.fights.get(entry.id)
    counts = Counter(foes_of(fight) if fight else ())
    foes = style.text(", ".join(f"{foe} ×{count}" if count > 1 else foe for foe, count in counts.items()))
    if not (fight and foes):
        return "A fight began."
    return f"The party fought {foes}." if fight.ended else f"The party is fighting {foes}."


def catching_up(unread: CatchUp, page_number: int) -> tuple[Card, bool]:
    """Also says whether this is the last page."""
    page = page_of(list(_unread_lines(unread)), page_number)
    buttons = page.buttons(lambda number: control_id("catch_up", unread.since, unread.up_to, number))
    lines = ["## While you were away", *(page.lines or ["Nothing has happened."]), small(page.place)]
    return Card(lines, rows=[buttons]), page.number == page.count


def _unread_lines(unread: CatchUp) -> Iterator[str]:
    story = [*lines(unread.story), *([_PERIL_IS_OVER] if unread.peril_is_over else [])]
    if unread.own:
        yield f"### {escape(unread.character_name)}"
        yield from (clipped(log.headline(each, unread.story.around), _A_LINE) for each in unread.own)
    if unread.own and story:
        yield "### The story"
    yield from story
