"""Each person's share of the slow commands: charts, statistics, exports and imports."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from discord.app_commands import Cooldown

from core import limits
from core.phrases import tr, tr_count
from core.refusal import Refusal


class HeavyUse:
    def __init__(self) -> None:
        self._busy: set[str] = set()
        self._allowances: dict[str, Cooldown] = {}

    @contextmanager
    def by(self, user_id: str) -> Iterator[None]:
        """Let a person do one heavy job at a time, so that nobody can occupy every worker."""
        if user_id in self._busy:
            raise Refusal(tr("I am still working on your last chart or file. Try again when it has arrived."))
        self._allowances = {
            user: left for user, left in self._allowances.items() if left.get_tokens() < left.rate
        }
        allowance = self._allowances.setdefault(user_id, Cooldown(limits.HEAVY_A_MINUTE, 60))
        if wait := allowance.update_rate_limit():
            raise Refusal(
                tr_count(
                    "The limit is {heavy_a_minute} charts, statistics and files a minute. "
                    "Try again in {count:,} second.",
                    "The limit is {heavy_a_minute} charts, statistics and files a minute. "
                    "Try again in {count:,} seconds.",
                    math.ceil(wait),
                    heavy_a_minute=limits.HEAVY_A_MINUTE,
                )
            )
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.remove(user_id)
