"""The story so far, in a line for each thing that happened."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from bot.cards import log
from bot.cards.card import Card, control_id
from bot.cards.markup import MARKDOWN, Style, dotted, escape, small
from bot.cards.sentences import sentence
from bot.cards.sizes import bulk, clipped, page_of
from core import markers
from core.phrases import Phrase, all_of, in_quotes, tr, tr_count
from core.records import events
from core.records.blows import BlowEnd
from core.records.log import Entry
from core.records.story import CatchUp, Story, foes_of
from core.text import first_sentences, one_line

AS_TEXT = Style(markers.name, str, str)
# How much of a passage or a speech is told. Each is tried in turn, until the story fits.
_OPENINGS = (200, 120, 60)
_A_LINE = 300
_PERIL_IS_OVER = Phrase("The Dire Peril passed.")
_BLOWS: dict[BlowEnd, Phrase] = {
    "hangs": Phrase("A finishing blow hangs over {name}."),
    "stopped": Phrase("A finishing blow on {name} was stopped."),
    "missed": Phrase("A finishing blow missed {name}."),
    "landed": Phrase("A finishing blow landed on {name}."),
    "withdrawn": Phrase("A finishing blow was raised over {name}, and never fell."),
}


def lines(story: Story, style: Style = MARKDOWN, opening: int = _OPENINGS[0]) -> list[str]:
    told, title = [], ""
    for entry, following in zip_longest(story.beats, story.beats[1:]):
        # Peril in a private thread is logged twice: for all, and then with its reason.
        if (
            following
            and following.place
            and not entry.place
            and entry.event.kind == following.event.kind in events.PERILS
        ):
            continue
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
    """A story's lines within some room. Quotations are shortened first, and then the earliest lines go."""
    retold = [style.text(story.retold)] if story.retold else []
    room -= sum(map(bulk, retold))
    for opening in _OPENINGS:
        if bulk("\n".join(told := lines(story, style, opening))) <= room:
            return [*retold, *told]
    kept: list[str] = []
    while told and (room := room - bulk(told[-1]) - 1) > _OPENINGS[-1]:
        kept.insert(0, told.pop())
    return [
        *retold,
        *(
            [tr_count("…after {count:,} earlier event", "…after {count:,} earlier events", len(told))]
            if told
            else []
        ),
        *kept,
    ]


def _quoted(text: str, style: Style, opening: int) -> str:
    return in_quotes(style.text(first_sentences(one_line(text[: 2 * opening]), opening)))


def _beat(entry: Entry, story: Story, style: Style) -> str:
    event, name = entry.event, style.text(entry.name)
    match event:
        case events.Noted() if group := _group(entry, story, style):
            return tr("Learnt by {group}: {title}.", group=group, title=style.strong(style.text(event.title)))
        case events.Looted() if group := _group(entry, story, style):
            return tr(
                "Found by {group}: {things}.",
                group=group,
                things=style.text(", ".join(map(str, event.things))),
            )
        case events.Noted():
            return tr("The party learnt of {title}.", title=style.strong(style.text(event.title)))
        case events.Looted():
            return tr("The party found {names}.", names=style.text(", ".join(map(str, event.things))))
        case events.Declared(kind="peril_off"):
            return _PERIL_IS_OVER()
        case events.Declared():
            return dotted(tr("☠️ Dire Peril"), style.text(event.reason))
        case events.Planned():
            return tr("The party cheated death: {text}", text=style.text(event.text))
        case events.Improved():
            return tr(
                "{name} improved {trait} to {rank}.",
                name=name,
                trait=style.text(event.trait),
                rank=event.rank,
            )
        case events.Happened(kind="fight_started"):
            return _fight(entry, story, style)
        case events.Happened(kind="fight_ended"):
            return tr("The fight ended.")
        case events.Happened(kind="finishing_blow"):
            return _BLOWS[story.blows.get(entry.id, "withdrawn")](name=name)
        case events.Made():
            return tr("{name} joined the party.", name=name)
        case events.Happened(kind="died"):
            return tr("{name} died.", name=name)
        case events.Revived():
            return (
                tr("{name} was saved.", name=name)
                if event.plan_id
                else tr("{name} came back from the dead.", name=name)
            )
    return f"{sentence(entry, style, story.around)}."


def _group(entry: Entry, story: Story, style: Style) -> str:
    """The names of those to whom something happened, if they had split off."""
    names = [
        story.around.names[each] for each in entry.apart if entry.group_id and each in story.around.names
    ]
    return style.text(all_of(names))


def _fight(entry: Entry, story: Story, style: Style) -> str:
    fight = story.fights.get(entry.id)
    counts = Counter(foes_of(fight) if fight else ())
    foes = style.text(", ".join(f"{foe} ×{count}" if count > 1 else foe for foe, count in counts.items()))
    if not (fight and foes):
        return tr("A fight began.")
    if (group := _group(entry, story, style)) and fight.ended:
        return tr("{foes} fought against {group}.", foes=foes, group=group)
    if group:
        return tr("A fight is on: {group} against {foes}.", foes=foes, group=group)
    return (
        tr("The party fought {foes}.", foes=foes)
        if fight.ended
        else tr("The party is fighting {foes}.", foes=foes)
    )


def catching_up(unread: CatchUp, page_number: int) -> tuple[Card, bool]:
    """A page of what somebody missed, and whether it is the last."""
    page = page_of(list(_unread_lines(unread)), page_number)
    buttons = page.buttons(lambda number: control_id("catch_up", unread.since, unread.up_to, number))
    lines = [tr("## While you were away"), *(page.lines or [tr("Nothing has happened.")]), small(page.place)]
    return Card(lines, rows=[buttons]), page.number == page.count


def _unread_lines(unread: CatchUp) -> Iterator[str]:
    story = [*lines(unread.story), *([_PERIL_IS_OVER()] if unread.peril_is_over else [])]
    if unread.own:
        yield f"### {escape(unread.character_name)}"
        yield from (clipped(log.headline(each, unread.story.around), _A_LINE) for each in unread.own)
    if unread.own and story:
        yield tr("### The story")
    yield from story
