"""Keeping the reading of people's text out of transactions, where every table would wait for it.

An action asks for a reading with `Turn.read`. The first time, that ends its transaction with nothing
changed. The text is then read apart, and the action runs again and finds the reading ready.
"""

from collections.abc import Callable
from typing import Any

from core.phrases import Phrase
from core.refusal import Refusal

# More than any action needs, unless what a reader is given keeps changing under it.
_MOST_READINGS = 12
KEPT_CHANGING = Phrase("The party kept changing while that was being read. Please try again.")

Question = tuple[Callable[..., Any], tuple[object, ...], dict[str, object]]
"""A reader, and its arguments."""


class Unread(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question


class Readings:
    """Those made so far for one action. One is used only if all that it was read against is unchanged."""

    def __init__(self) -> None:
        self._made: list[tuple[Question, object]] = []

    def get(self, question: Question) -> Any:
        for asked, answer in self._made:
            if asked == question:
                if isinstance(answer, Refusal):
                    raise answer
                return answer
        raise Unread(question)

    def prepare(self, unread: Unread) -> None:
        if len(self._made) == _MOST_READINGS:
            raise Refusal(KEPT_CHANGING())
        reader, args, kwargs = unread.question
        try:
            answer = reader(*args, **kwargs)
        except Refusal as refusal:
            answer = refusal
        self._made.append((unread.question, answer))
