"""The one error that users are meant to read."""

from core.phrases import either, in_quotes, tr


class Refusal(Exception):
    """A request that cannot be met: its cause in plain text, and spellings that would work."""

    def __init__(self, cause: str, *spellings: str) -> None:
        super().__init__(cause, *spellings)
        self.cause = cause
        self.spellings = spellings

    def __str__(self) -> str:
        if not self.spellings:
            return self.cause
        return tr(
            "{cause} Try: {tries}", cause=self.cause, tries=either(list(map(in_quotes, self.spellings)))
        )
