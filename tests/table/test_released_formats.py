"""What released versions stored opens whole. These fixtures are never edited or made again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import schema
from tests.support.table import open_table

DATABASES = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*.db"))


def holds(now, then):
    """Later versions may add keys, but every value that was there stays."""
    if isinstance(then, dict):
        return all(key == "version" or holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return all(holds(*pair) for pair in zip(now, then, strict=True))
    return now == then


@pytest.fixture(params=DATABASES, ids=lambda path: path.stem)
def released(request):
    return request.param


@pytest.fixture
async def upgraded(released, tmp_path, workers):
    async with open_table(shutil.copy(released, tmp_path / "table.db"), workers) as table:
        # The simulator hands out the same ids each time: to these people, but to interactions too.
        await table.env.bot.services.database.execute_fetchall("DELETE FROM interactions")
        assert table.query("SELECT owner_id FROM characters WHERE name = 'Mira'") == [(str(table.ana.id),)]
        yield table


def test_the_present_format_has_its_fixture():
    assert f"format-{len(schema.migrations())}" in [path.stem for path in DATABASES]


async def test_the_database_opens_whole(released, upgraded):
    exported = json.loads((await upgraded.gm("gm export")).files["party.json"])
    assert holds(exported, json.loads(released.with_suffix(".json").read_bytes()))
    assert "Bank: 3 dice · 5 points" in await upgraded.ana("sheet show")


async def test_the_export_imports_whole(released, table):
    data = released.with_suffix(".json").read_bytes()
    await table.gm("gm import", file=("party.json", data))
    assert holds(json.loads((await table.gm("gm export")).files["party.json"]), json.loads(data))


async def test_buttons_on_old_messages_still_work(released, upgraded):
    with (
        closing(sqlite3.connect(":memory:")) as snapshot,
        closing(sqlite3.connect(upgraded.database)) as live,
    ):
        live.backup(snapshot)
        for custom_id in released.with_suffix(".buttons").read_text().split():
            snapshot.backup(live)
            answers = [
                await player.send_control(custom_id, await player("help"))
                for player in (upgraded.ana, upgraded.gm)
            ]
            assert any(answer.form or not answer.refused for answer in answers), (custom_id, answers)
