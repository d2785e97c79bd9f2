"""The story of a party's play: recaps, catching up, and the party's journal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.records import events
from core.records.blows import BlowEnd
from core.records.fights import Fight
from core.records.illustrations import Illustration
from core.records.journals import Learnt
from core.records.log import Around, Entry
from core.records.sessions import Session

Section = Literal["all", "recaps", "people", "clues", "notes"]


@dataclass(frozen=True, slots=True)
class Story:
    """What a reader may know of some stretch of play."""

    beats: tuple[Entry, ...] = ()
    # Each by the entry that began it.
    fights: Mapping[int, Fight] = field(default_factory=dict)
    blows: Mapping[int, BlowEnd] = field(default_factory=dict)
    around: Around = field(default_factory=Around)
    # A GM's own words for what came before these beats.
    retold: str = ""

    @property
    def words(self) -> Iterator[str]:
        """All that a search should find."""
        yield self.retold
        for entry in self.beats:
            yield entry.name
            yield from (getattr(entry.event, part, "") for part in ("title", "text", "reason", "speaker"))
            yield from map(str, getattr(entry.event, "things", ()))
            yield from foes_of(fight) if (fight := self.fights.get(entry.id)) else ()


def foes_of(fight: Fight) -> list[str]:
    return [each.group or each.name for each in fight.fighters if each.is_foe]


def without_cheated_deaths(beats: Iterable[Entry]) -> tuple[Entry, ...]:
    """A story does not say both that somebody died and that the party cheated that death."""
    told = tuple(beats)
    cheated = {
        each.event.death_id for each in told if isinstance(each.event, events.Revived) and each.event.plan_id
    }
    return tuple(each for each in told if each.id not in cheated)


@dataclass(frozen=True, slots=True)
class Recap:
    session: Session
    story: Story

    @property
    def id(self) -> int:
        return self.session.last_entry or 0


@dataclass(frozen=True, slots=True)
class CatchUp:
    """What one person has not read, from just after one entry up to another."""

    since: int
    up_to: int
    character_name: str
    # What others did to their character, oldest first.
    own: tuple[Entry, ...]
    story: Story
    # The last peril that the story tells of has ended, though no beat says so.
    peril_is_over: bool


@dataclass(frozen=True, slots=True)
class Met:
    """Somebody who has spoken to the party or fought it, under the name that it heard."""

    # The latest entry about them.
    id: int
    name: str
    portrait: Illustration | None = None
    # Oldest first.
    said: tuple[str, ...] = ()
    has_fought: bool = False


Remembered = Recap | Met | Learnt | Entry
"""Something in the party's journal. An entry is a note, or a message that was kept."""


@dataclass(frozen=True, slots=True)
class PartyJournal:
    """One page, newest first."""

    section: Section
    search: str
    shown: tuple[Remembered, ...]
    page: int
    pages: int


Stories = Sequence[tuple[Session | None, Story]]
"""All of a party's play in order: each session's story, and what happened outside any."""
