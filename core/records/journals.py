"""What a character has heard and learnt."""

from dataclasses import dataclass
from typing import Self

from core import gate
from core.gate import Public
from core.phrases import Phrase, tr
from core.records.illustrations import Illustrations
from core.records.party import Character
from core.records.prep import Note, Revealable
from core.text import matches

AWAITED = Phrase("The GM has yet to tell you what it is. It waits on their panel.")


@dataclass(frozen=True, slots=True)
class Learnt:
    """A note or a passage, with none of the GM's own fields."""

    id: int
    kind: str
    title: Public
    text: Public
    # The scene that it was learnt in, and that scene's title if the table has heard it.
    scene_id: int | None = None
    scene: str = ""
    pictures: Illustrations = ()

    @classmethod
    def of(cls, note: Note, character_id: int) -> Self:
        if not isinstance(note, Revealable):
            # A recipe, which its GM has taught.
            return cls(note.id, note.kind, gate.chosen(note.title), gate.chosen(note.body))
        if not (copy := note.copy_of(character_id)):
            raise ValueError("a journal asks for a note that it does not hold")
        text = gate.chosen(AWAITED()) if copy.is_awaited else copy.text
        return cls(
            note.id, note.given_as, copy.title, text, note.found_in or note.scene_id, pictures=copy.pictures
        )

    def matches(self, search: str) -> bool:
        also = {"lore": tr("History"), "aloud": tr("Read aloud")}.get(self.kind, "")
        return matches(search, self.kind, also, self.title, self.text, self.scene)


@dataclass(frozen=True, slots=True)
class Journal:
    character: Character
    # The latest scene first.
    entries: tuple[Learnt, ...]
    # The ids of those that its player has not seen.
    news: tuple[int, ...]
