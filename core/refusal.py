"""The one error that users are meant to read."""


class Refusal(Exception):
    """A request that cannot be met: its cause in plain text, and spellings that would work."""

    def __init__(self, cause: str, *spellings: str) -> None:
        super().__init__(cause, *spellings)
        self.cause = cause
        self.spellings = spellings

    def __str__(self) -> str:
        if not self.spellings:
            return self.cause
        return f"{self.cause} Try: {' or '.join(f'“{spelling}”' for spelling in self.spellings)}"
