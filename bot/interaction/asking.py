"""Questions and forms that wait for an answer. They have changed nothing, so they are not stored."""

import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from core.phrases import tr
from core.refusal import Refusal

_MOST_WAITING = 500
_KEPT_SECONDS = 60 * 60

Resume = Callable[..., Awaitable[None]]


@dataclass(frozen=True, slots=True)
class _Waiting:
    user_id: str
    resume: Resume
    since: float


class Asking:
    def __init__(self) -> None:
        self._waiting: dict[str, _Waiting] = {}
        self._forms: dict[str, dict[str, str]] = {}

    def note_form(self, form_id: str, labels: dict[str, str]) -> None:
        """Keep the labels of a form's fields for its refusals, since Discord does not send them back."""
        self._forms = dict(list(self._forms.items())[-_MOST_WAITING:]) | {form_id: labels}

    def labels_of(self, form_id: str) -> dict[str, str]:
        return self._forms.get(form_id, {})

    def keep(self, user_id: str, resume: Resume, token: str = "") -> str:
        """Returns the token for the question's buttons. One that is given keeps its question open."""
        now, token = time.monotonic(), token or secrets.token_hex(8)
        recent = [pair for pair in self._waiting.items() if now - pair[1].since < _KEPT_SECONDS]
        self._waiting = dict(recent[-_MOST_WAITING:]) | {token: _Waiting(user_id, resume, now)}
        return token

    def require(self, user_id: str, token: str) -> None:
        if token not in self._waiting or self._waiting[token].user_id != user_id:
            raise Refusal(tr("That question has been answered, or is no longer kept. Please start again."))

    def take(self, user_id: str, token: str) -> Resume:
        self.require(user_id, token)
        return self._waiting.pop(token).resume
