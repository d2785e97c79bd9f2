"""The time of day, for tests."""

import time


def move_clock(monkeypatch, seconds):
    """Moves add up, and the clock runs on from where it is put."""
    now, now_ns = time.time, time.time_ns
    monkeypatch.setattr(time, "time", lambda: now() + seconds)
    monkeypatch.setattr(time, "time_ns", lambda: now_ns() + int(seconds * 10**9))
