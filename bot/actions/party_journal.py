"""The party's journal: its recaps, the people whom it has met, its clues, and what its players add."""

from collections.abc import Iterator
from dataclasses import replace

from bot.actions import sessions, story, undo
from bot.actions.turn import Turn, found
from core import limits
from core.phrases import tr
from core.records import events
from core.records.copies import EVERYONE
from core.records.forgetting import REMOVED
from core.records.journals import Learnt
from core.records.log import Entry
from core.records.party import Person
from core.records.prep import Revealable
from core.records.story import Met, PartyJournal, Recap, Remembered, Section, Story, foes_of
from core.refusal import Refusal
from core.text import fold, matches

_A_PAGE = 6
_ADDED = ("shared", "kept")
_SPEECHES_LOOKED_BACK = 500
_FIGHTS_LOOKED_BACK = 100


def page(turn: Turn, section: Section, search: str, number: int) -> PartyJournal:
    """A page of the party's journal. A recap is worked out only if it is shown or searched."""
    every = sorted(_everything(turn, section), key=lambda each: -each.id)
    if search:
        every = [each for each in every if matches(search, *_words(_whole(turn, each)))]
    pages = max(-(-len(every) // _A_PAGE), 1)
    number = min(max(number, 1), pages)
    shown = every[(number - 1) * _A_PAGE :][:_A_PAGE]
    return PartyJournal(section, search, tuple(_whole(turn, each) for each in shown), number, pages)


def one(turn: Turn, section: Section, own_id: int, name: str) -> tuple[Remembered, bool]:
    """One thing in the party's journal.

    Also says whether this person may change it. People who were met together share an id.
    """
    fitting = (
        each
        for each in _everything(turn, section)
        if each.id == own_id and name in ("", getattr(each, "name", ""))
    )
    shown = _whole(turn, found(next(fitting, None)))
    return shown, turn.is_gm or (isinstance(shown, Entry) and undo.is_theirs(turn, shown))


def _everything(turn: Turn, section: Section) -> Iterator[Remembered]:
    if section in ("all", "recaps"):
        yield from (Recap(each, Story()) for each in turn.store.sessions.all() if each.ended_at is not None)
    if section in ("all", "people"):
        yield from _people(turn)
    if section in ("all", "clues"):
        notes = turn.store.notes.known_to_all()
        yield from (Learnt.of(each, EVERYONE) for each in notes if isinstance(each, Revealable))
    if section in ("all", "notes"):
        yield from _seen(turn, _ADDED, limits.SHARED_NOTES)


def _seen(turn: Turn, kinds: tuple[str, ...], most: int) -> list[Entry]:
    viewer = replace(turn.viewer, behind_the_screen=False)
    return turn.store.log.between(viewer, 0, limits.LARGEST_COUNT, kinds, most)


def _whole(turn: Turn, shown: Remembered) -> Remembered:
    return sessions.recap(turn, shown.session) if isinstance(shown, Recap) else shown


def _words(shown: Remembered) -> Iterator[str]:
    match shown:
        case Recap():
            yield from shown.story.words
        case Met():
            yield from (shown.name, *shown.said)
        case Learnt():
            yield from (shown.title, shown.text)
        case Entry():
            yield from Story((shown,)).words
            yield shown.user_name


def _people(turn: Turn) -> list[Met]:
    """Each goes by the name that was heard, so two names for one NPC are two people."""
    told = story.of(turn, _seen(turn, ("fight_started",), _FIGHTS_LOOKED_BACK))
    met: dict[str, Met] = {}
    for entry in sorted(
        (*told.beats, *_seen(turn, ("said",), _SPEECHES_LOOKED_BACK)), key=lambda each: each.id
    ):
        if fight := told.fights.get(entry.id):
            for name in foes_of(fight):
                met[fold(name)] = replace(met.get(fold(name), Met(0, name)), id=entry.id, has_fought=True)
        elif isinstance(speech := entry.event, events.Said) and speech.speaker and not entry.character_id:
            known = met.get(fold(speech.speaker), Met(0, speech.speaker))
            met[fold(speech.speaker)] = replace(
                known,
                id=entry.id,
                portrait=speech.portrait or known.portrait,
                said=(*known.said, speech.text),
            )
    return list(met.values())


def write(turn: Turn, text: str) -> Entry:
    _require_room(turn)
    return turn.log(events.Wrote("shared", text))


def keep(turn: Turn, author: Person, text: str, link: str) -> Entry:
    """Keep a copy of a message from the chat."""
    if not text:
        raise Refusal(tr("That message has no text to keep."))
    limits.at_most(len(text), limits.NOTE_LENGTH, "The limit is {most:,} characters a note.")
    _require_room(turn)
    if turn.store.log.latest_with("kept", "link", link):
        raise Refusal(tr("That message is in the party's journal already."))
    return turn.log(events.Kept("kept", text, link), author)


def _require_room(turn: Turn) -> None:
    if not turn.party.system:
        raise Refusal(tr("No party plays here yet, so there is no journal."), "/party start")
    limits.at_most(
        turn.store.log.count_standing(*_ADDED) + 1,
        limits.SHARED_NOTES,
        "The limit is {most:,} notes and messages in the party's journal.",
    )


def remove(turn: Turn, entry_id: int) -> None:
    """Remove a note or a kept message.

    A message's author never chose to have it copied, so its words are erased and not just struck out.
    """
    entry = turn.store.log.get(entry_id)
    undo.undo(turn, found(entry if entry and entry.event.kind in _ADDED else None).id)
    if entry and entry.event.kind == "kept":
        turn.amend(replace(entry, voided=True, event=events.Worded("worded", "kept", REMOVED)))
