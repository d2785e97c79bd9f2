"""What is offered while somebody types."""

from dataclasses import dataclass

from core.refusal import Refusal
from core.rules import Rules
from core.systems import Roll


@dataclass(frozen=True, slots=True)
class Suggestion:
    shown: str
    value: str


@dataclass(frozen=True, slots=True)
class Preview:
    """A roll being typed, as it would be read."""

    typed: str
    reading: Roll | Refusal
    rules: Rules
