"""A party at every limit does everything in turn, while a quiet table rolls."""

import asyncio
import os
import statistics
import time

from bot import commands  # noqa: F401 - registers the handlers
from bot.hosting import backups
from bot.interaction.registry import COMMANDS, Option, option_name
from bot.tree import unwrapped
from core import limits
from tests.bench.measure import reply_seconds, report
from tests.standin import payloads
from tests.standin.server import eventually
from tests.support import crowded
from tests.support.crowded import TEXT, WORDS
from tests.support.discord_limits import components_in

_PAUSE_SECONDS = 0.01
ITEM, OTHER, FOE = f"{WORDS[0]} of the deep", WORDS[30], WORDS[500]
# Every note rewritten, in a file at the limit.
OUTLINE = "".join(
    f"## {word}\n{TEXT[:2000]}\n### Clue: {WORDS[place * 5 + 1]}\n{TEXT[:3000]}\n"
    for place, word in enumerate(WORDS[:995:5])
).encode()


def every_command(gm, ana, channel):
    """In an order in which each can succeed."""
    mira = {"who": "Mira"}
    for_players = {
        "roll": {"dice": "shoot"},
        "dice": {"dice": "2d6"},
        "contest": {"attack": "shoot", "defender": FOE},
        "odds": {"dice": "shoot"},
        "journal": {"search": "tide fell"},
        "party log": {"who": OTHER},
        "sheet set": {"traits": "shoot 6"},
        "sheet use": {"name": "Mira"},
        "sheet rename": {"name": "Spare", "who": WORDS[22]},
        "sheet retire": {"who": "Spare"},
        "bag add": {"item": ", ".join(f"2 {word}es of the deep" for word in WORDS[:50])},
        "bag drop": {"item": ITEM},
        "bag give": {"item": ITEM, "who": OTHER},
        "bag take": {"item": ITEM},
        "bag container": {"action": "add", "kind": "pack"},
        "bag combine": {"item": ITEM, "with": f"{WORDS[3]} of the deep"},
        "bag study": {"item": f"{WORDS[5]} of the deep"},
        **{
            name: {}
            for name in (
                "table",
                "help",
                "party status",
                "party rules",
                "party stats",
                "sheet show",
                "bag show",
            )
        },
    }
    for_gms = {
        "party start": {"name": "The crowd", "system": "victory"},
        "gm session start": {},
        "fight": {},
        "gm call": {"check": "dodge"},
        "gm roll": {"dice": "shoot", "who": FOE, "mode": "open"},
        "gm void": {},
        "gm npc": {"name": FOE, "traits": "shoot 4"},
        "gm condition add": {"name": "Cut", **mira},
        "gm condition clear": {"name": "Cut", **mira},
        "gm bonus": {"dice": 1, **mira},
        "gm intervention": {"action": "grant"},
        "intervene": {"plan": "Run"},
        "gm peril": {"state": "on"},
        "gm rules": {"setting": "bank", "value": "shared"},
        "gm add": {"who": ana},
        "gm remove": {"who": ana},
        "gm link": {"channel": channel},
        "gm unlink": {"channel": channel},
        "prep add": {"kind": "npc", "title": "Clerk"},
        "prep edit": {"note": f"{WORDS[1]} (clue)", "text": "New"},
        "prep reveal": {"note": f"{WORDS[1]} (clue)"},
        "prep remove": {"note": "Clerk"},
        "prep list": {"search": "tide fell"},
        "prep lore": {"item": ITEM, "text": "Old", **mira},
        "prep recipe": {"ingredients": "salt, ash", "result": "Soap", "skill": "Alchemy"},
        "prep run": {"scene": f"{WORDS[5]} (scene)"},
        "prep import": {"file": OUTLINE},
        **{name: {} for name in ("prep review", "gm undo", "gm session end", "gm export", "gm delete")},
        "gm import": {"file": b"{}"},
    }
    uses = [(ana, *each) for each in for_players.items()] + [(gm, *each) for each in for_gms.items()]
    uses.append((ana, "party forget-me", {}))
    assert {name for _, name, _ in uses} == COMMANDS.keys()
    return uses


def suggesters():
    for name, handler in COMMANDS.items():
        for parameter in handler.parameters:
            if any(isinstance(note, Option) and note.suggest for note in unwrapped(parameter.annotation)):
                yield name, option_name(parameter.name)


async def do_everything(table, gm, ana, doing):
    async def press_all(player, name, **options):
        """Each control of a card, from a fresh copy of the card."""
        controls = [
            each for each in components_in((await player(name, **options)).message) if "custom_id" in each
        ]
        for control in (each for each in controls[:14] if not each.get("disabled")):
            card = (await player(name, **options)).message
            await doing(f"/{name} {control['custom_id'].partition(':')[0]}", player.use(card, control))

    for name, option in suggesters():
        for typed in ("", "ba"):
            player = (
                gm
                if name.startswith(("gm", "prep", "fight")) or (option != "dice" and "item" not in option)
                else ana
            )
            await doing(f"suggesting /{name} {option}", table.answer_to(player.typing(name, option, typed)))
    for player, name in ((ana, "table"), (gm, "table"), (ana, "bag show"), (gm, "prep run")):
        await press_all(player, name)
    # The GM's panel has started one.
    await doing("/gm session end", gm("gm session end"))
    for player, name, options in every_command(gm, ana, payloads.channel()):
        answer = await doing(f"/{name}", player(name, **options))
        assert (
            answer.message["components"][0]["accent_color"] != 0xD9534F
            or "custom_id" in str(answer.message)
            or name in ("gm import", "roll", "gm roll", "contest")
        ), (name, answer.text)
        if name == "prep import":
            await undo_and_bring_back(gm, "that import", doing)
        elif name == "party forget-me":
            await doing("forgetting", _until_changed(player.press(answer.message, "Forget me"), answer))


async def change_everyone(gm, doing):
    for what, form, fields in (
        ("experience", "party_experience", {"amount": "2"}),
        ("a rest", "party_rest", {}),
    ):
        await doing(f"{what} for everyone", _until_public(gm.submit(form, **fields)))
        await undo_and_bring_back(gm, what, doing)


async def rewrite_the_largest_prep(gm, doing):
    """An outline rewrites most of its scenes and drops the others. Then the whole adventure is removed."""
    outline = "# The tide\n" + "".join(f"## {word}\n{TEXT[:1000]}\n" for word in WORDS[1:901])
    assert (
        "Updated 900"
        in (await doing("rewriting the largest prep", gm("prep import", file=outline.encode()))).text
    )
    await undo_and_bring_back(gm, "that rewriting", doing)
    await undo_newest(gm, "undoing that rewriting", doing)
    removing = gm("prep remove", note="The tide (whole adventure)")
    assert "997 notes" in (await doing("removing the largest prep", removing)).text
    await undo_and_bring_back(gm, "that removal", doing)


async def rewrite_most_sheets(gm, doing):
    """As many NPCs as there may be, with as many lines as one outline may change."""
    for rank in (3, 4):
        lines = ", ".join(f"{word} {rank}" for word in WORDS[600:618]) + f"\nShield: Ward 5/10, {rank} hits"
        outline = "# Foes\n" + "".join(f"## NPC: {word}\n{lines}\n" for word in WORDS[: limits.NPCS])
        assert (
            "Set 500 NPC"
            in (await doing("setting 500 sheets", gm("prep import", file=outline.encode()))).text
        )
        await undo_and_bring_back(gm, "those sheets", doing)
    await doing("removing 500 NPCs", gm("prep remove", note="Foes (whole adventure)"))
    await undo_and_bring_back(gm, "their removal", doing)


async def undo_and_bring_back(gm, what, doing):
    assert "Undone" in await undo_newest(gm, f"undoing {what}", doing)
    assert "Brought back" in await undo_newest(gm, f"bringing back {what}", doing)


async def undo_newest(gm, what, doing):
    listed = await gm("gm undo")
    chooser = next(each for each in components_in(listed.message) if "options" in each)
    choosing = gm.use(listed.message, chooser)
    await doing(what, _until_changed(choosing, listed))
    return listed.text


async def _until_public(sending):
    answer = await sending
    await eventually(lambda: answer.followups or not answer.private)


async def _until_changed(pressing, answer):
    before = answer.text
    await pressing
    await eventually(lambda: answer.text != before)


async def beside_a_crowd(table):
    gm, ana = table.player("Gil"), table.player("Ana")
    crowded.make_party(table.database, table.channel["id"], gm.user, ana.user)
    author = gm.at(payloads.channel())
    crowded.make_largest_prep(table.database, author.channel["id"], gm.user)
    backups.make_daily_if_due(table.database)
    await table.start()
    quiet = table.player("Eve").at(payloads.channel())
    await quiet("sheet set", traits="climb 4")

    async def roll():
        seconds = await reply_seconds(table, quiet.command("roll", dice="climb vs 7"))
        await asyncio.sleep(_PAUSE_SECONDS)
        return seconds

    alone, beside, slowest = [await roll() for _ in range(1000)], [], {}

    async def doing(what, work):
        started, working, replies = time.perf_counter(), asyncio.ensure_future(work), []
        while not working.done():
            replies.append(await roll())
        took = time.perf_counter() - started
        # Other messages are redrawn after the answer.
        replies += [await roll() for _ in range(2)]
        # So that a long job in a worker does not swamp the sample with rolls that it never touched.
        beside.extend(sorted(replies)[-20:])
        slowest[what] = max(slowest.get(what, (0, 0)), (max(replies), took))
        return working.result()

    await do_everything(table, gm, ana, doing)
    everyday = list(beside)
    await change_everyone(gm, doing)
    await rewrite_the_largest_prep(author, doing)
    await (other_gm := gm.at(payloads.channel()))("party start", name="The herd", system="victory")
    await rewrite_most_sheets(other_gm, doing)
    assert " ERROR " not in table.log and not table.rest.past_limits, table.log
    usual, crowded_out = (statistics.quantiles(each, n=100)[98] for each in (alone, everyday))
    behind_it = f"{crowded_out * 1000:.0f} ms of {len(everyday):,} rolls, alone {usual * 1000:.1f} ms"
    report(
        "A quiet table's 99th percentile beside a party at every limit",
        crowded_out / usual,
        behind_it,
        at_most=10,
    )
    ranked = sorted(slowest.items(), key=lambda each: each[1], reverse=True)
    what, (worst, _) = ranked[0]
    report(
        "Its slowest roll, against 250 ms", worst / 0.25, f"{worst * 1000:.0f} ms, during `{what}`", at_most=1
    )
    if os.environ.get("BENCH_DETAIL"):
        print(
            *(f"{worst * 1000:.0f} ms, took {took * 1000:.0f}: {what}" for what, (worst, took) in ranked),
            sep="\n",
        )
