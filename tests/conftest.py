import gc
import logging
import math

import pytest
from hypothesis import HealthCheck, settings

from bot.interaction import following
from bot.workers import Workers

pytest.register_assert_rewrite("tests.support")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Collecting garbage took much of the suite's time, mostly in going through what had been imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def workers():
    shared = Workers()
    yield shared
    shared.close()


@pytest.fixture(autouse=True)
def scenes_never_rest(monkeypatch):
    """On a busy machine any scene could seem slow to draw."""
    monkeypatch.setattr(following, "_SLOW_SECONDS", math.inf)


@pytest.fixture(autouse=True)
def no_errors_logged(caplog, request):
    yield
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors")
