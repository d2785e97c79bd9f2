"""A refusal that no test meets could lose its guard unnoticed."""

import ast
import importlib
import os
import pkgutil
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

import bot.actions
from core.refusal import Refusal

ROOT = Path(__file__).parents[1]


def places():
    """Where each call in `bot/actions/` that makes a refusal ends, as `file:line:column`."""
    for found in pkgutil.walk_packages(bot.actions.__path__, "bot.actions."):
        module = importlib.import_module(found.name)
        for node in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
            if isinstance(node, ast.Call):
                names = ast.unparse(node.func).split(".")
                called = reduce(lambda owner, name: getattr(owner, name, None), names, module)
                if isinstance(called, type) and issubclass(called, Refusal):
                    yield f"{module.__file__}:{node.end_lineno}:{node.end_col_offset}"


@pytest.mark.soak
def test_the_tests_of_play_meet_every_refusal(tmp_path):
    notes = tmp_path / "met"
    play = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-n2", "-p", "tests.refusals_met", "tests/table"],
        cwd=ROOT,
        env=os.environ | {"REFUSALS_MET": str(notes)},
        check=False,
    )
    assert play.returncode == 0, "The tests of play failed."
    every = set(places())
    unmet = sorted(every.difference(notes.read_text(encoding="utf-8").splitlines()))
    assert every and not unmet, "\n".join([f"No test meets {len(unmet)} of {len(every)} refusals:", *unmet])
