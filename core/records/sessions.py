"""An evening of play."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from core.limits import Count, Id, Timestamp

Digest = Annotated[str, MaxLen(64)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Session:
    id: Id
    number: Count
    started_at: Timestamp
    ended_at: Timestamp | None = None
    # Its entries lie between these two in the log, and its public rolls between these two numbers.
    first_entry: Id
    last_entry: Id | None = None
    first_roll: Count
    last_roll: Count | None = None
    commitment: Digest = ""
    secret: Digest | None = None
