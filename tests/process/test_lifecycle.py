import asyncio
import sqlite3
import time
from contextlib import closing

import psutil
import pytest

from bot.hosting import backups, logins
from bot.store import schema
from tests.standin.gateway import RECONNECT
from tests.standin.server import RUN, eventually, terminal, workers_suspended


async def test_it_registers_its_commands_and_prints_the_invite(standin):
    await standin.start()
    assert {"roll", "gm", "party"} <= standin.rest.commands.keys()
    view, send, attach, send_in_threads = 1 << 10, 1 << 11, 1 << 15, 1 << 38
    assert (
        f"scope=bot+applications.commands&permissions={view | send | attach | send_in_threads}\n"
        in standin.log
    )
    requests = standin.rest.requests
    await standin.player("Ana")("roll", dice="4d10")
    assert standin.rest.requests == requests + 1


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "is not set"),
        ({"ALLOWED_SERVERS": "123, Game night"}, "“Game”, which is no server's id"),
        ({"ALLOWED_SERVERS": ","}, "no server's id"),
        ({}, "rejected DISCORD_TOKEN"),
        ({"DATABASE_PATH": "bot.log/x.db"}, "cannot be written to"),
    ],
)
async def test_a_failed_start_is_one_sentence(standin, environment, advice):
    standin.rest.fail("/users/@me", 401)
    status, printed = await terminal(standin, "run", **environment)
    assert status == 1 and advice in printed and printed.count("\n") == 1
    assert not standin.gateway.logins


async def test_a_newer_database_is_refused_untouched(standin):
    standin.database.parent.mkdir()
    schema.migrate(standin.database, [*schema.migrations(), "CREATE TABLE future (thing);"])
    before = standin.database.read_bytes()
    status, printed = await terminal(standin, "run")
    assert status == 1 and "newer Dire Peril" in printed and standin.database.read_bytes() == before


async def test_a_second_process_and_a_restore_are_refused_while_it_runs(playing):
    assert (await terminal(playing, "backup", "saved.db"))[0] == 0
    for arguments in (["run"], ["restore", "saved.db"]):
        status, printed = await terminal(playing, *arguments)
        assert status == 1 and "running on" in printed
    assert playing.gateway.logins == ["identify"]


async def test_a_backup_taken_in_play_is_restored_with_its_buttons(playing):
    card = (await playing.ana("roll", dice="climb")).message
    await terminal(playing, "backup", "saved.db")
    await playing.ana("roll", dice="climb spend 2d")
    await playing.kill(playing.bot)
    assert (await terminal(playing, "restore", "saved.db"))[0] == 0
    await playing.start()
    assert "roll no. 2" in (await playing.ana.press(card, "Again")).text
    assert "Bank: 2 dice · 0 points" in (await playing.ana("sheet show")).text
    (kept,) = playing.database.parent.glob("backups/*replaced*.db")
    with closing(sqlite3.connect(kept)) as replaced:
        assert replaced.execute("SELECT dice FROM characters").fetchall() == [(0,)]


async def test_a_running_bot_is_healthy_and_backed_up_until_the_gateway_goes(playing):
    mark = playing.database.with_name("direperil.db.connected")
    await eventually(lambda: mark.exists() and backups.daily(playing.database))
    assert [(await terminal(playing, command))[0] for command in ("health", "doctor")] == [0, 0]
    playing.gateway.accepting.clear()
    await playing.gateway.shards[0].detach().send_json({"op": RECONNECT, "d": None})
    await asyncio.sleep(1)
    mark.unlink()
    await asyncio.sleep(5)
    assert (await terminal(playing, "health"))[0] == 1
    playing.gateway.accepting.set()
    assert await eventually(mark.exists)


async def test_sigterm_finishes_what_is_under_way(playing):
    await playing.ana("party stats")
    workers = psutil.Process(playing.bot.pid).children()
    playing.rest.delay = lambda: 1
    requests = playing.rest.requests
    hidden = await playing.deliver(playing.gm.command("gm roll", dice="3"))
    await eventually(lambda: playing.rest.requests > requests)
    playing.bot.terminate()
    assert await playing.bot.wait() == 0
    assert "GMs only" in hidden.text and len(playing.rest.posted) == 1
    assert not playing.database.with_name("direperil.db-wal").exists()
    assert await eventually(lambda: all(map(has_ended, workers)))


async def test_sigterm_does_not_wait_for_a_discord_that_hangs(playing):
    playing.rest.delay = lambda: 600
    requests = playing.rest.requests
    await playing.deliver(playing.ana.command("roll", dice="climb"))
    await eventually(lambda: playing.rest.requests > requests)
    playing.bot.terminate()
    assert await playing.bot.wait() == 0 and "without saying goodbye" not in playing.log


async def test_work_that_sigterm_cuts_short_says_so(playing):
    await playing.ana("party stats")
    with workers_suspended(playing.bot):
        stats = await playing.deliver(playing.ana.command("party stats"))
        await stats.acknowledged.wait()
        playing.bot.terminate()
        assert await playing.bot.wait() == 0
    assert "had to shut down" in stats.text


async def test_a_killed_worker_is_replaced(playing):
    await playing.ana("party stats")
    (worker,) = (
        each for each in psutil.Process(playing.bot.pid).children() if "spawn_main" in str(each.cmdline())
    )
    worker.kill()
    await eventually(lambda: not worker.is_running())
    assert "no public rolls" in (await playing.ana("party stats")).text


async def test_a_start_is_counted_and_the_251st_waits(standin):
    standin.database.parent.mkdir()
    for _ in range(249):
        logins.record_start(standin.database, time.time())
    await standin.kill(await standin.start())
    waiting = await standin.launch()
    await eventually(lambda: "Started very often" in standin.log)
    waiting.terminate()
    assert await waiting.wait() == 0 and standin.gateway.logins == ["identify"]


async def test_a_token_that_the_gateway_rejects_is_named(playing):
    await playing.gateway.shards[0].detach().close(code=4004)
    assert await playing.bot.wait() == 1 and "rejected DISCORD_TOKEN" in playing.log


async def test_workers_do_not_outlive_a_killed_bot(playing):
    await playing.ana("party stats")
    workers = psutil.Process(playing.bot.pid).children()
    await playing.kill(playing.bot)
    assert workers and await eventually(lambda: all(map(has_ended, workers)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("listed", "warns"), [("", True), ("1, 2", False)])
async def test_a_public_bot_with_no_list_warns(standin, listed, warns):
    standin.rest.application["bot_public"] = True
    await standin.start(ALLOWED_SERVERS=listed)
    assert ("Anyone can add this bot" in standin.log) == warns
    assert ("private bot" in (await standin.player("Ana")("roll", dice="4d10")).text) != warns
    declared = {(*each["contexts"], *each["integration_types"]) for each in standin.rest.commands.values()}
    assert declared == {(0, 1, 0)}


async def test_commands_that_discord_refuses_are_sent_again_while_it_runs(standin):
    standin.rest.fail("/commands", 400, 30034)
    await standin.start()
    assert "not registered" in standin.log and not standin.rest.commands
    await eventually(lambda: standin.rest.commands)
    assert "roll no. 1" in (await standin.player("Ana")("roll", dice="4d10")).text


async def test_a_certificate_that_cannot_be_checked_is_not_blamed_on_the_network(standin):
    failing = (
        "import ssl, discord, bot.cli\n"
        "async def login(*_): raise ssl.SSLCertVerificationError('unable to get local issuer certificate')\n"
        "discord.Client.login = login\n"
        "bot.cli.main(['run'])"
    )
    assert await (await standin.launch(RUN[0], "-c", failing)).wait() == 1
    assert "Install Certificates" in standin.log and "network" not in standin.log


@pytest.mark.parametrize(
    "written", ['="{0}","{0}"', ": {0}", "={0},\n{0}", "={0}\nALLOWED_SERVERS=", "S={0}"]
)
async def test_a_list_of_servers_that_cannot_be_parsed_admits_nobody(standin, written):
    (standin.folder / ".env").write_text("ALLOWED_SERVERS" + written.format("8" * 18))
    status, printed = await terminal(standin, "run")
    assert status == 1 and "write it on one line" in printed
