import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.workers import Workers

pytest.register_assert_rewrite("tests.support")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def workers():
    shared = Workers()
    yield shared
    shared.close()


@pytest.fixture(autouse=True)
def no_errors_logged(caplog, request):
    yield
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors")
