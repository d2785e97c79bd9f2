"""The story so far, in a line for each thing that happened."""

from collections import Counter

from bot.cards.card import Card
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sentences import sentence
from bot.cards.sizes import MESSAGE, clipped, first_of
from core.records import events
from core.records.campaign import Story
from core.records.log import Entry
from core.text import counted, one_line, shortened

_FIRST_WORDS = 70
_A_LINE = 200


def lines(story: Story) -> list[str]:
    told, scene_id = [], None
    for entry in story.beats:
        if isinstance(passage := entry.event, events.ReadAloud):
            if passage.scene_id != scene_id:
                told.append(bold(passage.title) if passage.title else _quoted(passage.text))
            scene_id = passage.scene_id
        else:
            told.append(clipped(_beat(entry, story), _A_LINE))
    return told


def within(story: Story, room: int) -> list[str]:
    """As many of the latest lines as fit, since they matter most to what comes next."""
    told = lines(story)
    kept = [line for line in first_of(told[::-1], room) if line in told][::-1]
    return (
        kept
        if len(kept) == len(told)
        else [small(f"…after {counted(len(told) - len(kept), 'earlier event')}"), *kept]
    )


def _quoted(text: str) -> str:
    return f"“{escape(shortened(one_line(text), _FIRST_WORDS))}”"


def _beat(entry: Entry, story: Story) -> str:
    event, name = entry.event, escape(entry.name)
    match event:
        case events.Noted():
            return f"The party learnt of {bold(event.title)}."
        case events.Looted():
            return f"The party found {listed(map(str, event.things))}."
        case events.Declared():
            return dotted("☠️ Dire Peril", escape(event.reason))
        case events.Planned():
            return f"The party cheated death: {escape(event.text)}"
        case events.Said():
            return f"{escape(event.speaker)}: " * bool(event.speaker) + f"“{escape(one_line(event.text))}”"
        case events.Improved():
            return f"{name} improved {escape(event.trait)} to {event.rank}."
        case events.Happened(kind="fight_started"):
            foes = (
                f"{foe} ×{count}" if count > 1 else foe
                for foe, count in Counter(story.foes.get(entry.id, ())).items()
            )
            return f"The party fought {listed(foes) or 'a fight'}."
        case events.Happened(kind="finishing_blow"):
            return f"{name} was at the foe's mercy."
        case events.Made():
            return f"{name} joined the party."
        case events.Happened(kind="died"):
            return f"{name} died."
        case events.Revived():
            return f"{name} was saved." if event.plan_id else f"{name} came back from the dead."
    return f"{sentence(entry)}."


def card(story: Story) -> Card:
    return Card(["### While you were away", *(within(story, MESSAGE - 200) or ["Nothing has happened."])])
