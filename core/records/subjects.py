"""What a card can be about, and the messages that show it."""

from dataclasses import dataclass
from typing import Literal

from core.limits import DiscordId, Id

SubjectKind = Literal["entry", "call", "contest", "plan", "fight", "blow", "loot", "clock"]


@dataclass(frozen=True, slots=True)
class Subject:
    kind: SubjectKind
    id: Id


@dataclass(frozen=True, slots=True)
class Message:
    """A public one. A private message can be edited only by pressing on it, so none is kept."""

    id: Id
    kind: SubjectKind
    message_id: DiscordId
    channel_id: DiscordId
    # Its edit has been put off.
    behind: bool = False

    @property
    def subject(self) -> Subject:
        return Subject(self.kind, self.id)
