import asyncio
import io
import itertools
import os
import platform
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path

from bot.hosting import backups
from bot.store import files
from core import limits, notation, odds
from core.rules import Rules
from tests.bench.campaign import after_many_fights
from tests.bench.crowded import OUTLINE, beside_a_crowd
from tests.bench.measure import (
    mebibytes,
    median_seconds,
    per_second,
    report,
    slowest_reply_during,
)
from tests.bench.worst_text import beside_the_worst_text
from tests.standin import payloads
from tests.standin.server import StandIn, eventually
from tests.support import large

ROLL = "climb vs 7 +1 rain"


async def open_standin(stack):
    # Beside the checkout rather than in /tmp, which may be memory, where a commit costs nothing.
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()))
    return await stack.enter_async_context(StandIn(Path(folder)))


async def large_party(stack, rolls, other_parties=0):
    standin = await open_standin(stack)
    standin.gm, standin.ana, *others = map(standin.player, ("Gil", "Ana", "Bo", "Cy", "Di"))
    users = [player.user for player in (standin.gm, standin.ana, *others)]
    large.make_party(standin.database, standin.channel["id"], users, rolls)
    large.add_parties(standin.database, other_parties, 90)
    backups.make_daily_if_due(standin.database)
    standin.bot = await standin.start()
    return standin


async def another_commit(stack, commit):
    """That commit's source, run by this Python with these libraries."""
    standin = await open_standin(stack)
    archive = subprocess.run(
        ["git", "archive", "--format=zip", commit], capture_output=True, check=True
    ).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(standin.folder)
    # The working folder comes first on the module path.
    standin.bot = await standin.start()
    return standin


async def with_a_sheet(standin):
    standin.gm, standin.ana = standin.player("Gil"), standin.player("Ana")
    await standin.gm("party start", name="Night Owls", system="tweak")
    await standin.ana("sheet set", name="Mira", traits="climb 4, jump 3, sneak 5, swim 2")
    return standin, partial(standin.ana.command, "roll", dice=ROLL)


async def side_by_side(stack):
    ours, bare = await open_standin(stack), await open_standin(stack)
    ours.bot = await ours.start()
    bare.bot = await bare.start(sys.executable, str(Path(__file__).with_name("bare_bot.py")))
    pinging = bare, partial(bare.player("Ana").command, "ping")
    contenders = [await with_a_sheet(ours), pinging]
    if commit := os.environ.get("BENCH_AGAINST"):
        contenders.append(await with_a_sheet(await another_commit(stack, commit)))

    requests = ours.rest.requests
    own, floor, *others = await median_seconds(contenders, 2000)
    calls = ours.rest.requests - requests
    report("Calls to Discord for a roll", calls / 2000, f"{calls:,} for 2,000 rolls", at_most=1)
    report("Reply time, against the bare bot's", own / floor, in_ms(own, floor))
    for other in others:
        report(f"Reply time, against {commit}", own / other, in_ms(own, other), at_most=1.1)
    early, floor = mebibytes(ours.bot), mebibytes(bare.bot)
    report(
        "Memory after 2,000 rolls, against the bare bot's",
        early / floor,
        f"{early:.0f} MiB, {floor:.0f} MiB",
        at_most=1.9,
    )

    for other, _ in contenders[2:]:
        theirs = mebibytes(other.bot)
        report(f"Memory, against {commit}", early / theirs, f"{early:.0f} MiB, {theirs:.0f} MiB", at_most=1.1)

    rounds = [[await per_second(*contender, 500) for contender in contenders] for _ in range(16)]
    own, floor, *others = map(statistics.median, zip(*rounds, strict=True))
    report("Throughput, against the bare bot's", own / floor, f"{own:,.0f} a second, {floor:,.0f}")
    for other in others:
        report(
            f"Throughput, against {commit}", own / other, f"{own:,.0f} a second, {other:,.0f}", at_least=0.9
        )

    warm = mebibytes(ours.bot)
    for _ in range(20):
        await per_second(*contenders[0], 2000)
    late = mebibytes(ours.bot)
    report(
        "Memory at 50,000 rolls, against 10,000", late / warm, f"{late:.1f} MiB, {warm:.1f} MiB", at_most=1.05
    )
    await on_a_full_board(ours, pinging)


async def on_a_full_board(table, pinging):
    channel = payloads.channel()
    gm, ana = table.gm.at(channel), table.ana.at(channel)
    sheet = "dex 7, shoot 5, dodge 3, Vitality 99; Weapons: Pistol 4d; Armour: 2d"
    await gm("party start", name="Far Pilgrims", system="victory")
    await gm("gm rules", setting="double_ones", value="roll")
    await gm("gm npc", name="Thug", traits=sheet)
    await ana("sheet set", name="Mira", traits=sheet)
    await gm("fight", foes=f"{limits.FIGHTERS - 1} Thug")
    targets = itertools.cycle(range(1, limits.FIGHTERS))
    measured = {
        "An attack on a board of 40": lambda: ana.command(
            "contest", attack="shoot", defender=f"Thug {next(targets)}"
        ),
        "Opening the panel in that fight": lambda: ana.command("table"),
    }
    for name, make_event in measured.items():
        # The pause is for the board's redraw, which follows the reply.
        own, floor = await median_seconds([(table, make_event), pinging], 300, pause=0.04)
        report(f"{name}, against the bare bot's reply", own / floor, in_ms(own, floor))


def in_ms(*seconds):
    return ", ".join(f"{each * 1000:.2f} ms" for each in seconds)


async def at_scale(stack):
    sizes = [await large_party(stack, 10_000 * scale, 1000 * scale) for scale in (10, 1)]
    measured = {
        "`/roll`": lambda table: table.ana.command("roll", dice=ROLL),
        "Its suggestions": lambda table: table.ana.typing("roll", "dice", "cl"),
        "`/party status`": lambda table: table.gm.command("party status"),
        "`/party log`": lambda table: table.ana.command("party log"),
    }
    for name, make_event in measured.items():
        full, tenth = await median_seconds([(table, partial(make_event, table)) for table in sizes], 500)
        report(f"{name} at 1,000,000 rolls, against a tenth", full / tenth, in_ms(full, tenth), at_most=1.3)
    await during_heavy_work(sizes[0])


async def during_heavy_work(table):
    bystander, duellist = (table.player(name).at(payloads.channel()) for name in ("Eve", "Fay"))
    importer = table.gm.at(payloads.channel())

    async def slowest_roll_during(name, work):
        started, working = time.perf_counter(), asyncio.ensure_future(work)
        slowest = await slowest_reply_during(table, bystander, working)
        behind_it = f"{slowest * 1000:.0f} ms; the work took {time.perf_counter() - started:.1f} s"
        report(f"Slowest roll during {name}, against 250 ms", slowest / 0.25, behind_it, at_most=1)
        return working.result()

    async def flood():
        for goal in range(9, 19):
            largest = partial(duellist, "odds", dice=f"30d20 gn {goal}", against="30d20 gn 18")
            typing = table.answer_to(duellist.typing("roll", "dice", f"30d20 gn {goal}"))
            await asyncio.gather(typing, *(largest() for _ in range(10)))

    async def delete():
        question = await importer("gm delete", export=False)
        with closing(files.open_read_only(table.database)) as connection:
            newest = connection.execute("SELECT max(id) FROM parties").fetchall()[0]
            await importer.press(question.message, "Delete")
            await eventually(
                lambda: not connection.execute("SELECT 1 FROM parties WHERE id = ?", newest).fetchall()
            )

    await slowest_roll_during("a flood of the largest odds", flood())
    await slowest_roll_during("an outline of 1 MiB", table.gm("prep import", file=OUTLINE))
    await slowest_roll_during("statistics of 100,000 rolls", table.gm("party stats"))
    export = await slowest_roll_during("their export", table.gm("gm export"))
    file = table.rest.files[export.message["attachments"][0]["id"]]
    imported = await slowest_roll_during("their import", importer("gm import", file=file))
    await eventually(lambda: imported.text)
    await slowest_roll_during("their deletion", delete())


async def in_a_crowd(stack):
    await beside_a_crowd(await open_standin(stack))


async def in_a_long_campaign(stack):
    await after_many_fights([await open_standin(stack) for _ in range(2)])


async def with_the_worst_text(stack):
    await beside_the_worst_text(await open_standin(stack))


async def exact_odds(_):
    def uncached_ms(compute, *texts):
        wanted = [notation.read(text, notation.Reader()) for text in texts]
        for cached in (each for each in vars(odds).values() if hasattr(each, "cache_clear")):
            cached.cache_clear()
        started = time.perf_counter()
        compute(*wanted, Rules())
        return (time.perf_counter() - started) * 1000

    pools = [
        f"{dice}{kind} {n}" for dice in range(1, 13) for kind in ("d10 vs", "d20 gn") for n in range(1, 20)
    ]
    slowest = max(
        statistics.median(uncached_ms(odds.chance_of_success, pool) for _ in range(3)) for pool in pools
    )
    report("Chance of success up to 12 dice, against 10 ms", slowest / 10, f"{slowest:.1f} ms", at_most=1)
    slowest = max(uncached_ms(odds.contest_odds, f"30d20 gn {n}", f"30d20 gn {n + 1}") for n in range(1, 19))
    report("The largest contest, against 500 ms", slowest / 500, f"{slowest:.0f} ms", at_most=1)


async def main(chosen):
    print(
        f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}\n"
    )
    print("| | Ratio | Target | | Behind it |\n|---|---|---|---|---|")
    parts = {
        "speed": side_by_side,
        "odds": exact_odds,
        "scale": at_scale,
        "crowd": in_a_crowd,
        "campaign": in_a_long_campaign,
        "text": with_the_worst_text,
    }
    for name in chosen or parts:
        async with AsyncExitStack() as stack:
            await parts[name](stack)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
