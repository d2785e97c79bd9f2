"""Each person's share of the slow commands: charts, statistics, exports and imports."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from discord.app_commands import Cooldown

from core import limits
from core.refusal import Refusal
from core.text import counted


class HeavyUse:
    def __init__(self) -> None:
        self._busy: set[str] = set()
        self._allowances: dict[str, Cooldown] = {}

    @contextmanager
    def by(self, user_id: str) -> Iterator[None]:
        """One at a time, so that nobody can occupy every worker."""
        if user_id in self._busy:
            raise Refusal("I am still working on your last chart or file. Try again when it has arrived.")
        self._allowances = {
            user: left for user, left in self._allowances.items() if left.get_tokens() < left.rate
        }
        allowance = self._allowances.setdefault(user_id, Cooldown(limits.HEAVY_A_MINUTE, 60))
        if wait := allowance.update_rate_limit():
            raise Refusal(
                f"The limit is {limits.HEAVY_A_MINUTE} charts, statistics and files a minute. "
                f"Try again in {counted(math.ceil(wait), 'second')}."
            )
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.remove(user_id)
