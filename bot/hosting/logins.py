"""Pacing starts: Discord resets a token that logs in 1,000 times in a day."""

from pathlib import Path

from bot.hosting import DAY
from bot.hosting.folder import beside

_FREE_STARTS = 250
# A crash loop then makes at most 490 starts a day, which is within the allowance even with two shards.
_GAP_SECONDS = 360


def wait_before_start(database: Path, now: float) -> float:
    starts = _recent(database, now)
    return max(starts[-1] + _GAP_SECONDS - now, 0) if len(starts) >= _FREE_STARTS else 0


def record_start(database: Path, now: float) -> None:
    beside(database, ".starts").write_bytes(b"".join(b"%d\n" % at for at in (*_recent(database, now), now)))


def _recent(database: Path, now: float) -> list[int]:
    record = beside(database, ".starts")
    lines = record.read_bytes().split() if record.exists() else []
    return [int(line) for line in lines if line.isdigit() and 0 <= now - int(line) < DAY]
