"""The same presses after 200 fights and after 2,000, while a quiet table rolls."""

import asyncio
import os
import statistics
from collections import defaultdict

from bot.hosting import backups
from tests.bench.measure import report, slowest_reply_during
from tests.standin import payloads
from tests.standin.server import eventually
from tests.support.discord_limits import components_in
from tests.support.long_campaign import Campaign

_FIGHTS, _ROUNDS = (200, 2000), 5
_TOO_QUICK_TO_COMPARE = 0.01
_PAUSE_SECONDS = 0.06


def npcs(dodge):
    return "".join(
        f"## NPC: Guard {chr(65 + n // 26)}{chr(97 + n % 26)}\nend 4, dodge {dodge}\n" for n in range(40)
    ).encode()


def controls_of(answer):
    return [
        each for each in components_in(answer.message) if "custom_id" in each and not each.get("disabled")
    ]


async def an_evening(gm, ana, doing):
    """`doing` names a step, and returns its answer."""

    async def press(player, answer, label):
        return await doing(label, player.press(answer.message, label))

    async def undo(what):
        listed = await doing("/gm undo", gm("gm undo"))
        await doing(f"undoing {what}", gm.use(listed.message, controls_of(listed)[0]))

    async def command(player, name, /, **options):
        return await doing(f"/{name}", player(name, **options))

    await command(gm, "gm session start")
    controls = await command(gm, "fight", foes="36 Thug")
    await command(ana, "contest", attack="shoot", defender="Thug 1")
    await command(gm, "contest", attack="shoot +9", defender="Mira", who="Thug 2")
    await command(gm, "gm void")
    for player in (gm, ana):
        await command(player, "table")
    await press(gm, controls, "End the fight")
    await undo("the end of a fight with 36 foes")
    await press(gm, await gm("fight", who="Mira"), "End the fight")
    for dodge in (3, 4):
        imported = await gm("prep import", file=npcs(dodge))
    await doing("undoing a second import of 40 NPCs", gm.press(imported.message, "Undo"))
    await command(ana, "sheet set", traits="vitality -3")
    await undo("a wound")
    await command(ana, "sheet set", traits="vitality -2")
    await command(gm, "gm condition add", who="Mira", name="Limp")
    await command(gm, "gm condition clear", who="Mira", name="all")
    await command(gm, "gm call", check="dodge")
    await command(ana, "roll", dice="shoot")
    await command(ana, "bag add", item="rope")
    party = await press(gm, await gm("table"), "Party")
    await doing("Rest", gm.submit("party_rest", amount=""))
    await undo("a rest")
    member = await doing(
        "Pick a character",
        gm.use(party.message, controls_of(await gm.press((await gm("table")).message, "Party"))[0]),
    )
    await press(gm, await gm.press(member.message, "Is dead…"), "Yes, dead")
    await undo("a death")
    for name in ("journal", "party log", "party status", "sheet show", "bag show"):
        await command(ana, name)
    await command(gm, "party status")
    await command(gm, "gm session end")


async def after_many_fights(tables):
    """`tables` is a stand-in for each length of campaign."""
    for table, fights in zip(tables, _FIGHTS, strict=True):
        table.people = [table.player(name) for name in ("Gil", "Ana", "Bo", "Cy", "Di")]
        campaign = Campaign(table.database, table.channel["id"], [each.user for each in table.people])
        await asyncio.to_thread(campaign.play_until, fights)
        backups.make_daily_if_due(table.database)
        await table.start()
    await _compare(tables)
    await _beside_a_quiet_table(tables[-1])
    assert not any(" ERROR " in table.log for table in tables), [table.log for table in tables]


async def _compare(tables):
    seconds = [defaultdict(list) for _ in tables]
    for table, own in list(zip(tables, seconds, strict=True)) * _ROUNDS:

        async def timing(what, work, own=own):
            answer = await work
            assert answer.message["components"][0]["accent_color"] != 0xD9534F or controls_of(answer), (
                what,
                answer.text,
            )
            own[what].append(answer.latency)
            await asyncio.sleep(_PAUSE_SECONDS)
            return answer

        await an_evening(*table.people[:2], timing)
    early, late = ({what: statistics.median(each) for what, each in own.items()} for own in seconds)
    ranked = sorted(
        ((late[what] / early[what], what) for what in late if late[what] >= _TOO_QUICK_TO_COMPARE),
        reverse=True,
    )
    for ratio, what in ranked if os.environ.get("BENCH_DETAIL") else ranked[:1]:
        behind_it = f"{late[what] * 1000:.0f} ms, {early[what] * 1000:.0f} ms, for `{what}`"
        report("The press that slows most, after 2,000 fights against 200", ratio, behind_it, at_most=2)


async def _beside_a_quiet_table(table):
    quiet, slowest = table.player("Eve").at(payloads.channel()), {}

    async def beside(what, work):
        working = asyncio.ensure_future(work)
        slowest[what] = max(slowest.get(what, 0), await slowest_reply_during(table, quiet, working))
        return working.result()

    async def forget(player):
        asked = await player("party forget-me")
        await player.press(asked.message, "Forget me")
        await eventually(lambda: "no longer stores" in asked.text, patience=600)

    await an_evening(*table.people[:2], beside)
    await beside("/party forget-me", forget(table.people[1]))
    what = max(slowest, key=slowest.get)
    behind_it = f"{slowest[what] * 1000:.0f} ms, during `{what}`"
    report("Slowest roll beside that campaign, against 250 ms", slowest[what] / 0.25, behind_it, at_most=1)
