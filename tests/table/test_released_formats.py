"""What released versions stored opens whole. These fixtures are never edited or made again."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.cards.markup import PLAIN
from bot.cards.sentences import sentence
from bot.interaction.registry import CONTROLS
from bot.store import schema
from bot.store.log import Log
from core.records import format_3
from core.records.archive import Archive
from tests import make_fixtures
from tests.support.clock import move_clock
from tests.support.old_controls import name_of, reworded, use_each
from tests.support.table import open_table
from tests.support.terminal import direperil

FIXTURES = Path(__file__).parents[1] / "fixtures"
DATABASES = sorted(FIXTURES.glob("format-*.db"))

# How each kind of entry in format 3's log reads.
LOGGED = {
    "roll": "Gil · Success: 1 VP",
    "sound": "Gil rattled the dice",
    "void": "Gil voided roll",
    "bonus": "Mira gains 1 die · 1 point: repaid",
    "carried": "as their bank moves to a thread's own party",
    "started": "Gil started Night Owls, playing victory",
    "rules": "Gil set bank to shared",
    "gm_added": "Gil made Bo a GM",
    "gm_removed": "Gil removed Bo as a GM",
    "linked": "Gil linked <#",
    "unlinked": "Gil unlinked <#",
    "intervention_granted": "Gil granted the intervention point",
    "intervention_removed": "Gil took back the intervention point",
    "intervention_spent": "Gil approved Bo's intervention: We leap",
    "intervention_declined": "Gil declined Ana's intervention: We hide",
    "peril_on": "Gil declared Dire Peril: the roof burns",
    "peril_once": "Gil declared Dire Peril for one roll: the ice cracks",
    "peril_off": "Gil ended the Dire Peril",
    "sheet": "Ana edited Mira's sheet: Vitality 9, Wyrd 4",
    "renamed": "Extra 23 is now called Understudy",
    "retired": "Old Wen retired",
    "condition_added": "Mira has a condition: Soaked",
    "condition_cleared": "Mira is rid of Soaked",
    "session_started": "Session 2 began",
    "session_ended": "Session 2 ended",
    "item_added": "Mira gains Trinket 0",
    "item_dropped": "Tobin drops Flask ×2",
    "item_given": "Mira hands over Herb",
    "item_received": "The stash receives Herb",
    "item_made": "Mira makes Wreath",
    "item_studied": "Mira studied Ring",
    "containers": "Mira puts on Pack (20 units)",
    "note_revealed": "Gil revealed “The city” to everyone",
}
FOR_GMS = {"sound", "item_studied"}


def sets_with(suffix, pattern="format-*"):
    databases = [path.with_suffix(".db") for path in sorted(FIXTURES.glob(pattern + suffix))]
    assert databases
    return pytest.mark.parametrize("released", databases, ids=lambda path: path.stem)


def controls_in(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


async def whole_log(player):
    page = await player("party log")
    text = page.text
    while "Older" in page.buttons:
        text += (await player.press(page, "Older")).text
    return text


def in_todays_shape(data):
    return json.loads(Archive.read(data).as_json())


@sets_with(".json", "format-3*")
def test_format_3s_log_loses_no_word_and_no_value(released):
    data = released.with_suffix(".json").read_bytes()
    old, new = json.loads(data), in_todays_shape(data)
    assert holds(new, {key: value for key, value in old.items() if key != "log"})
    for then, now, entry in zip(old["log"], new["log"], Archive.read(data).log, strict=True):
        text, rolled = then.pop("text", ""), then.pop("roll", {})
        moved = {key: then.pop(key) for key in ("kind", "outcome", "call_id", "contest_id") if key in then}
        assert holds(now, then) and holds(now["event"], moved | rolled)
        # A setting is told by what it does, and no longer by its key.
        told = (
            f"{entry.event.setting} to {entry.event.value}"
            if entry.event.kind == "rules"
            else sentence(entry, PLAIN)
        )
        assert text in told or reworded(text) in told


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("item_dropped", "(removed)"),
        ("item_added", "Rope, 50 ft ×1,200"),
        ("item_added", "Gift ×1,000,000"),
        ("sheet", "Ride 2 (Dex, Str), Climb 4 → 5, Sw…"),
        ("condition_added", "Cut (deep) (penalty 0 on Climb, First aid)"),
        ("containers", "upgrades Bag (big) (10000 units)"),
        ("started", "Us, playing tweak, playing victory"),
    ],
)
def test_odd_words_in_format_3s_log_are_kept(kind, text):
    old = {"id": 1, "at": 0, "channel_id": "1", "kind": kind, "text": text}
    assert text in sentence(Log.codec.adapter.validate_python(format_3.entry(old)), PLAIN)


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
        table.set_old_ids_aside()
        assert "Mira" in await table.ana("sheet show")
        yield table


def test_the_present_format_has_its_fixture():
    assert f"format-{len(schema.migrations())}-full" in [path.stem for path in DATABASES]


def test_every_released_control_is_in_a_fixture():
    kept = (control for path in FIXTURES.glob("*controls") for control in controls_in(path))
    assert set(map(name_of, kept)) == CONTROLS.keys() - {"answer"}


async def test_the_next_set_of_fixtures_can_be_made(tmp_path, workers):
    made = await make_fixtures.make(tmp_path, workers)
    assert {".controls", ".db", ".json", ".session", ".scene-db", ".scene-controls"} <= {
        path.suffix for path in made
    }


async def test_the_database_opens_whole(released, upgraded):
    exported = json.loads((await upgraded.gm("gm export")).files["party.json"])
    assert holds(exported, in_todays_shape(released.with_suffix(".json").read_bytes()))
    assert "Bank: 3 dice · 5 points" in await upgraded.ana("sheet show")


async def test_the_export_imports_whole(released, table):
    data = released.with_suffix(".json").read_bytes()
    await table.gm("gm import", file=("party.json", data))
    assert holds(json.loads((await table.gm("gm export")).files["party.json"]), in_todays_shape(data))


@sets_with(".buttons")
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


@sets_with(".controls")
async def test_every_control_on_old_messages_and_forms_still_works(released, upgraded, monkeypatch):
    # An import waits for only an hour.
    made_at = json.loads(released.with_suffix(".json").read_bytes())["log"][-1]["at"]
    move_clock(monkeypatch, made_at + 60 - time.time())
    await use_each(upgraded, controls_in(released.with_suffix(".controls")))


@pytest.mark.parametrize("stored", sorted(FIXTURES.glob("*-db")), ids=lambda path: path.name)
async def test_the_controls_of_fights_panels_and_scenes_still_work(stored, tmp_path, workers):
    async with open_table(shutil.copy(stored, tmp_path / "table.db"), workers) as table:
        table.set_old_ids_aside()
        await use_each(table, controls_in(stored.with_suffix(stored.suffix.replace("-db", "-controls"))))


@sets_with(".db", "format-3-full")
@pytest.mark.parametrize("imported", [False, True], ids=["upgraded", "imported"])
async def test_every_kind_of_entry_reads_as_it_did(released, upgraded, imported):
    gm, ana, bo = upgraded.gm, upgraded.ana, upgraded.bo
    data = released.with_suffix(".json").read_bytes()
    assert {entry["kind"] for entry in json.loads(data)["log"]} == LOGGED.keys()
    if imported:
        channel = upgraded.new_channel()
        gm, ana, bo = (player.at(channel) for player in (gm, ana, bo))
        assert "has been imported" in await gm("gm import", file=("party.json", data))
    for_gms, for_players = await whole_log(gm), await whole_log(bo)
    for kind, told in ((kind, reworded(told)) for kind, told in LOGGED.items()):
        assert told in for_gms
        assert (told in for_players) == (kind not in FOR_GMS), kind
    assert "xyzzy" in for_gms and "xyzzy" not in for_players.lower()
    assert for_players.count("~~ undone") == 3 and for_players.count("unsealed") == 2
    assert "spent 1 die · 1 point" in for_players
    assert "victory" in await ana("party status")
    sheet = (await ana("sheet show")).text
    assert re.search(r"Vitality\W+9\b", sheet) and re.search(r"Wyrd\W+4\b", sheet)


@sets_with(".session")
def test_a_released_session_file_verifies(released):
    path = released.with_suffix(".session")
    file = json.loads(path.read_bytes())
    result = direperil("verify", path, "--hash", file["commitment"], "--list")
    # All but the one that was thrown in secret.
    assert result.exit_code == 0 and f"Verified {len(file['rolls']) - 1} sealed rolls" in result.stdout
    for shown in ("4d6kh3", "2d20kl1", "1d4", "tweak", "VP", "armour"):
        assert shown in result.stdout


@sets_with(".session")
async def test_an_old_session_gives_its_file_again(released, upgraded):
    (again,) = (await upgraded.gm("gm session end")).files.values()
    assert holds(json.loads(again), json.loads(released.with_suffix(".session").read_bytes()))


async def test_a_released_scene_keeps_its_public_title_and_its_secrets(tmp_path, workers):
    shutil.copy(FIXTURES / "format-5-released.scene-db", path := tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE notes SET record = replace(record, 'is rising.', 'is rising. SECRET: xyzzy')")
    async with open_table(path, workers) as table:
        table.set_old_ids_aside()
        (passage,) = (await table.gm.press(await table.gm("prep run"), "Read aloud")).in_public
        assert "## The stairs" in passage and "xyzzy" not in passage


async def test_every_kind_of_entry_that_export_5_could_hold_imports_whole(table):
    data = (FIXTURES / "format-7-released.history-json").read_bytes()
    await table.gm("gm import", file=("party.json", data))
    assert holds(json.loads((await table.gm("gm export")).files["party.json"]), json.loads(data))
