"""A seeded random walk through both systems, and what has to stay true along it."""

import pytest

pytest.register_assert_rewrite("tests.walk.fates", "tests.walk.model")
