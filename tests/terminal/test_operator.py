import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting import DAY, backups, folder, health, logins, settings
from bot.store import files, schema
from tests.support.terminal import direperil

TOKEN = "aaa.bbb.ccc"


@pytest.fixture(autouse=True)
def empty_installation(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_PATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def database():
    path = Path("data/direperil.db")
    path.parent.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-3.db", path)
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096 * 3)
        file.write(b"\xff" * 4096 * 8)


@pytest.mark.parametrize(
    "saved",
    [
        f"DISCORD_TOKEN={TOKEN}".encode("utf-8-sig"),
        f"# é\r\nDISCORD_TOKEN = {TOKEN} \r\nOTHER=1\r\nDATABASE_PATH=\r\n".encode(),
        f'export discord_token="Bot {TOKEN}" # mine'.encode(),
        f"DISCORD_TOKEN=“{TOKEN}”\u00a0\u200b".encode(),
    ],
)
def test_env_files_as_people_save_them(saved):
    Path(".env").write_bytes(saved)
    loaded = settings.load()
    assert (loaded.token(), loaded.database_path) == (TOKEN, Path("data/direperil.db").absolute())


@pytest.mark.parametrize(
    ("saved", "advice"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        (b"DISCORD_TOKEN=<your token>", "characters that no token has"),
        (f"DISCORD_TOKEN={TOKEN}".encode("utf-16"), "save it again"),
        (f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=.env/data/x.db".encode(), "cannot be written to"),
        (f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=.".encode(), "names a folder"),
    ],
)
def test_doctor_says_how_to_mend_the_settings(saved, advice):
    Path(".env").write_bytes(saved)
    result = direperil("doctor")
    assert result.exit_code == 1 and advice in result.output


def test_doctor_passes_a_sound_installation_and_keeps_the_token_to_itself(database):
    result = direperil("doctor")
    assert result.exit_code == 0 and "is whole" in result.stdout and TOKEN not in result.output


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (damage, "direperil restore"),
        (
            lambda path: path.write_text("not a database, though long enough to be one" * 9),
            "direperil restore",
        ),
        (lambda path: sql(path, "UPDATE characters SET dice = dice + 1"), "not the sum of its log"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "upgrade Dire Peril"),
    ],
)
def test_doctor_finds_a_bad_database(database, spoil, advice):
    spoil(database)
    result = direperil("doctor")
    assert result.exit_code == 1 and advice in result.stdout


def test_restore_puts_a_backup_back_and_keeps_what_it_replaces(database):
    assert direperil("backup", "saved.db").exit_code == 0
    assert "exists already" in direperil("backup", "saved.db").stderr
    sql(database, "UPDATE parties SET name = 'Later'")
    assert direperil("restore", "saved.db").exit_code == 0
    (kept,) = files.backup_folder(database).glob("*replaced*.db")
    assert [sql(path, "SELECT name FROM parties LIMIT 1") for path in (database, kept)] == [
        [("Night Owls",)],
        [("Later",)],
    ]


def test_what_restore_sets_aside_after_a_kill_is_one_file(database):
    direperil("backup", "saved.db")
    killed = (
        "import os, sqlite3, sys; kept = sqlite3.connect(sys.argv[1]).executescript("
        "\"PRAGMA journal_mode = WAL; UPDATE parties SET name = 'Later'\"); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed, database], check=True)
    direperil("restore", "saved.db")
    (kept,) = files.backup_folder(database).glob("*replaced*")
    assert sql(kept, "SELECT name FROM parties LIMIT 1") == [("Later",)]


def test_a_list_of_servers_may_stand_beside_others(database):
    Path(".env").write_text("ALLOWED_SERVERS_LIVE=1,2\nALLOWED_SERVERS=${ALLOWED_SERVERS_LIVE}\n")
    assert "lists 2 servers" in direperil("doctor").stdout


def test_restore_replaces_a_database_too_damaged_to_open(database):
    direperil("backup", "saved.db")
    database.write_bytes(b"rubbish" * 1000)
    assert direperil("restore", "saved.db").exit_code == 0
    assert "is whole" in direperil("doctor").stdout


@pytest.mark.parametrize(
    "spoil",
    [
        damage,
        lambda path: path.write_bytes(b""),
        lambda path: os.truncate(path, 9000),
        lambda path: sql(path, "PRAGMA application_id = 5"),
        lambda path: sql(path, "PRAGMA user_version = 99"),
    ],
)
def test_restore_refuses_a_bad_backup(database, spoil):
    direperil("backup", "saved.db")
    spoil(Path("saved.db"))
    before = database.read_bytes()
    result = direperil("restore", "saved.db")
    assert (
        result.exit_code == 1
        and result.stderr.startswith("saved.db")
        and "direperil restore" not in result.stderr
    )
    assert database.read_bytes() == before


def test_daily_backups_rotate_and_spare_the_others(database):
    manual = backups.make(database, None)
    made = []
    for _ in range(16):
        for _ in range(2):
            backups.make_daily_if_due(database)
        newest = backups.daily(database)[-1]
        made.append(newest.rename(newest.with_name(f"direperil-daily-2000{len(made):04}.db")))
        os.utime(made[-1], (time.time() - DAY - 1,) * 2)
    assert backups.daily(database) == made[2:] and manual.exists()
    damage(database)
    with pytest.raises(files.UnusableDatabase):
        backups.make_daily_if_due(database)
    assert backups.daily(database) == made[2:]


def test_health_fails_when_the_gateway_has_been_down_for_long(database):
    assert direperil("health").exit_code == 1
    health.beat(database)
    assert direperil("health").exit_code == 0
    os.utime(folder.beside(database, ".connected"), (time.time() - 301,) * 2)
    assert "over 5 minutes" in direperil("health").stderr


def test_a_crash_loop_stays_within_discords_logins(database):
    now, starts = 1e9, []
    while now < 1e9 + 2 * DAY:
        wait = logins.wait_before_start(database, now)
        assert wait == 0 or len(starts) >= 250
        now += wait + 1
        logins.record_start(database, now)
        starts.append(now)
    assert max(sum(0 <= other - start < DAY for other in starts) for start in starts) < 500
    assert logins.wait_before_start(database, now + DAY) == 0


def test_a_failed_migration_leaves_the_old_database_whole_after_a_backup(database):
    before = sql(database, "SELECT * FROM log"), sql(database, "SELECT * FROM sqlite_schema")
    scripts = [*schema.migrations(), "DELETE FROM log; CREATE TABLE half (done);", "SELECT * FROM nowhere;"]
    with pytest.raises(files.UnusableDatabase, match="is unchanged"):
        schema.migrate(database, scripts)
    (backup,) = files.backup_folder(database).iterdir()
    for path in (database, backup):
        assert (sql(path, "SELECT * FROM log"), sql(path, "SELECT * FROM sqlite_schema")) == before
        assert sql(path, "PRAGMA user_version") == [(3,)]


def test_every_earlier_format_upgrades_to_the_same_schema():
    scripts, schemas = schema.migrations(), []
    columns = "id, name, system, gms, rules, intervention, peril, peril_reason"
    for version in range(1, len(scripts) + 1):
        path = Path(f"from-{version}.db")
        schema.migrate(path, scripts[:version])
        sql(path, f"INSERT INTO parties ({columns}) VALUES (1, 'Kept', NULL, '[]', '{{}}', 0, 'off', '')")
        schema.migrate(path, scripts)
        schemas.append(sql(path, "SELECT sql FROM sqlite_schema"))
        assert sql(path, "SELECT name FROM parties") == [("Kept",)]
    assert all(each == schemas[0] for each in schemas)


def test_a_migration_cut_off_by_a_kill_is_rolled_back_at_the_next_start(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM log; CREATE TABLE half AS SELECT zeroblob(1e6);"
        )
        for folder_name in ("killed", "restored"):
            shutil.copytree("data", f"{folder_name}/data")
    rolls = sql(database, "SELECT id, name FROM log")
    schema.migrate(Path("killed") / database, schema.migrations())
    backups.restore(Path("restored") / database, database)
    assert all(
        sql(Path(name) / database, "SELECT id, name FROM log") == rolls for name in ("killed", "restored")
    )


def test_a_lost_database_is_noticed(database):
    backups.make_daily_if_due(database)
    database.write_bytes(b"")
    result = direperil("doctor")
    assert result.exit_code == 1 and "missing or empty, but has backups" in result.stdout


def test_a_locked_database_is_not_called_damaged(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        result = direperil("backup")
    assert "no other program" in result.stderr and "restore" not in result.stderr


def test_backup_refuses_a_missing_folder_and_a_damaged_database(database):
    for destination in ("usb/", "usb/copy.db"):
        assert "no folder" in direperil("backup", destination).stderr
    damage(database)
    assert "damaged" in direperil("backup", "copy.db").stderr
    assert not list(Path().glob("copy*")) and not Path("usb").exists()


@pytest.mark.parametrize(("minutes", "is_open"), [(1, 1), (31, 0)])
def test_an_upgrade_keeps_a_perilous_moment_as_it_was(database, minutes, is_open):
    changes = (
        f"kind = 'peril_once', text = '', roll = NULL, number = NULL, at = strftime('%s') - 60 * {minutes}"
    )
    sql(database, f"UPDATE log SET {changes} WHERE id = (SELECT max(id) FROM log)")
    schema.migrate(database, schema.migrations())
    assert sql(database, "SELECT max(moment_open) FROM parties") == [(is_open,)]
