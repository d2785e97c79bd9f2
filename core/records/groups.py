"""Some of a party's characters, who play in a place of their own."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from annotated_types import MaxLen

from core import limits
from core.limits import Count, DiscordId, Id

THE_REST = 0
"""The group id of those who are in no group."""


@dataclass(frozen=True, slots=True)
class Sent:
    """A scene's cue that has gone to one group."""

    scene_id: Id
    key: Count
    # The check, fight, loot or log entry that shows it.
    shown_by: Id


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    id: Id
    channel_id: DiscordId
    # Its place is a private thread.
    is_private: bool = False
    character_ids: Annotated[tuple[Id, ...], MaxLen(limits.CALLED_CHARACTERS)]
    scene_id: Id | None = None
    sent: Annotated[tuple[Sent, ...], MaxLen(limits.GROUP_CUES)] = ()

    @property
    def thread_id(self) -> str:
        """The private thread that its play stays in, if it has one."""
        return self.channel_id if self.is_private else ""

    def having_had(self, cue: Sent) -> Self:
        others = (each for each in self.sent if (each.scene_id, each.key) != (cue.scene_id, cue.key))
        return replace(self, sent=(*others, cue)[-limits.GROUP_CUES :])
