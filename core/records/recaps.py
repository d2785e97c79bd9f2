"""A session as it was when it ended."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.records.log import Around, Entry
from core.records.party import Status
from core.records.sessions import Session


@dataclass(frozen=True, slots=True)
class Recap:
    session: Session
    seconds: int
    # By outcome, with plain dice and damage under their systems' names.
    counts: Mapping[str, int]
    highlights: tuple[Entry, ...]
    around: Around
    status: Status
