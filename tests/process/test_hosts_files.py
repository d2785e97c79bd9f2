"""What a kill or a poor machine does to the host's own commands."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import files
from tests.support import large

resource = pytest.importorskip("resource")
ROOT = Path(__file__).parents[2]
USERS = [{"id": str(number), "username": name} for number, name in enumerate(("Gil", "Ana"), start=1)]


def direperil(folder, *arguments, largest_file=resource.RLIM_INFINITY, is_fatal=False):
    """Writing past `largest_file` fails or, if that is fatal, kills the process on the spot."""
    script = (
        "import resource, signal, bot.cli;"
        f"signal.signal(signal.SIGXFSZ, signal.{'SIG_DFL' if is_fatal else 'SIG_IGN'});"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({largest_file},) * 2); bot.cli.main()"
    )
    environment = os.environ | {"DATABASE_PATH": "data/direperil.db", "DISCORD_TOKEN": "a.b.c"}
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_a_killed_restore_leaves_no_truncated_database(tmp_path):
    database, backup = tmp_path / "data/direperil.db", tmp_path / "small.db"
    large.make_party(backup, "5", USERS, 0)
    large.make_party(database, "5", USERS, 600)
    between = (backup.stat().st_size + database.stat().st_size) // 2
    killed = direperil(tmp_path, "restore", backup, largest_file=between, is_fatal=True)
    assert killed.returncode == -signal.SIGXFSZ
    for path in tmp_path.rglob("*.db"):
        files.check_whole(path)
    assert direperil(tmp_path, "restore", backup).returncode == 0


def test_doctor_needs_no_room_for_temporary_files(tmp_path):
    large.make_party(database := tmp_path / "data/direperil.db", "5", USERS, 200)
    with closing(sqlite3.connect(database)) as connection, connection:
        nothing = ",".join(['{"character_id":1,"amount":{}}'] * 1000)
        connection.execute("UPDATE log SET changes = ?", (f"[{nothing}]",))
        connection.execute("UPDATE characters SET dice = 0, points = 0")
    assert "is whole" in direperil(tmp_path, "doctor", largest_file=100_000).stdout


@pytest.mark.skipif(not shutil.which("make"), reason="make is not on PATH")
@pytest.mark.parametrize(
    ("python", "made_in", "is_rebuilt"),
    [
        ("#!/bin/sh\n", "", False),
        ("#!/gone/python\n", "", True),
        ("#!/bin/sh\nexit 1\n", "", True),
        ("#!/bin/sh\n", "elsewhere", True),
    ],
    ids=["whole", "without its Python", "without a library", "copied"],
)
def test_a_broken_venv_is_made_again(tmp_path, python, made_in, is_rebuilt):
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("pyproject.toml", "constraints.txt", ".venv/bin/python", ".venv/has-bot"):
        (tmp_path / name).write_text(python)
        (tmp_path / name).chmod(0o755)
    (tmp_path / ".venv/bin/direperil").write_text(f"#!{tmp_path / made_in}/.venv/bin/python\n")
    planned = subprocess.check_output(["make", "-n", "-f", ROOT / "Makefile", "run"], cwd=tmp_path, text=True)
    assert ("venv --clear" in planned) == ("pip install" in planned) == is_rebuilt
