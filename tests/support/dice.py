"""Dice for tests."""

import random
from collections import deque


class ScriptedDie:
    """Shows the faces that a test has queued, and seeded ones when there are none."""

    def __init__(self):
        self.queued = deque()
        self.reseed()

    def reseed(self, seed=1):
        self._generator = random.Random(seed)

    def __call__(self, sides):
        face = self.queued.popleft() if self.queued else self._generator.randint(1, sides)
        assert 1 <= face <= sides
        return face
