"""Keeps what the present format stores and sends, for every later version to be tested against.

Run `python -m tests.make_fixtures` once for each new format. It never replaces a fixture, so a release
with new controls but no new format names its set: `python -m tests.make_fixtures NAME`.
"""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from bot.interaction.registry import CONTROLS
from bot.store import files, schema
from bot.workers import Workers
from tests.support.campaign import play_everything
from tests.support.old_controls import name_of, use_each
from tests.support.panel import opened
from tests.support.table import open_table, with_a_tweak_party
from tests.table.test_campaign_access import a_campaign
from tests.table.test_deed_access import some_abilities
from tests.table.test_fight_access import a_fight_that_is_over, a_tweak_fight, a_victory_fight
from tests.table.test_panel import a_panel
from tests.table.test_scene_access import a_scene
from tests.table.test_stage_access import a_stage
from tests.table.test_story_access import a_story

# Enough of anything for its list to have a second page.
MANY = 24
# A question does not outlive the process that asked it, and only older messages hold the others.
NOT_RECORDED = {"answer", "new_sheet", "spend", "weigh"}
# These need a party in another state than the campaign's, so each has a small database of its own.
OTHER_STATES = {
    "victory": a_victory_fight,
    "over": a_fight_that_is_over,
    "tweak": a_tweak_fight,
    "panel": a_panel,
    "campaign": a_campaign,
    "stage": a_stage,
    "story": a_story,
    "deeds": some_abilities,
    "scene": a_scene,
}


IN_TWEAK = (a_tweak_fight, a_panel, a_scene, a_stage, a_story)


async def do(player, command, /, **options):
    answer = await player(command, **options)
    assert answer.form or not answer.refused, answer
    return answer


async def leave_with_a_bank(table):
    """A bank is carried off only before the party has a GM. Returns the export of the party that left."""
    cy = table.cy.at(table.new_thread())
    await do(cy, "roll", dice="1d10", faces=[9, 20])
    await do(cy, "party start", name="Side story", system="tweak")
    return (await do(cy, "gm export")).files["party.json"]


async def finish_the_session(table):
    """Rolls dice of every kind in the running session, and returns its file."""
    gm, ana, bo = table.gm, table.ana, table.bo
    await do(gm, "gm rules", setting="bank", value="shared")
    await do(gm, "gm rules", setting="earning", value="called")
    await do(bo, "roll", dice="climb vs 7 +1 rain spend 1d 1p")
    await do(gm, "gm rules", setting="bank", value="personal")
    await do(gm, "gm bonus", who="Mira", dice=1, points=1, reason="repaid")
    for dice in ("4d6kh3+2", "2d20kl1", "3d8-1d4-2", "d%"):
        await do(ana, "dice", dice=dice)
    await do(gm, "gm void")
    await gm.press(await do(gm, "gm roll", dice="3d10", mode="hidden"), "Reveal")

    await do(gm, "party start", name="Night Owls", system="victory")
    # Sealed dice cannot be scripted.
    while "Roll them" not in (ones := await do(ana, "roll", dice="30d20 gn 12")).buttons:
        pass
    await ana.submit(await ana.press(ones, "Special effect…"), effect="Sparks")
    await gm.choose(ones, "1 of")
    await do(gm, "gm rules", setting="double_ones", value="roll")
    fight = await do(gm, "contest", attack="30d20 gn 18", defender="A wolf", defence="1+1")
    await gm.submit(await gm.press(fight, "Damage…"), weapon="4", armour="2")
    await do(gm, "gm rules", setting="double_ones", value="ask")
    return (await do(gm, "gm session end")).files["session-2.json"]


async def log_the_rest(table, cards):
    """Whatever `play_everything` leaves out of the log, and lists long enough to page."""
    gm, ana, bo, cy = table.gm, table.ana, table.bo, table.cy
    await do(ana, "sheet set", traits="Vitality 9, Wyrd 4")
    await do(gm, "gm add", who=bo)
    await do(gm, "gm remove", who=bo)
    await do(gm, "gm unlink", channel=table.guild.channels["annex"])
    await gm.press(cards.plan, "Decline")
    await do(gm, "gm intervention", action="remove")
    await do(gm, "gm intervention", action="grant")
    cards.plan = await do(ana, "intervene", plan="We swim")
    await do(gm, "gm peril", state="off")
    await do(gm, "gm peril", state="once", reason="the ice cracks")
    await do(gm, "gm roll", dice="6+2", faces=[2, 18])
    await do(gm, "gm condition add", who="Mira", name="Soaked", penalty=2)
    await do(gm, "gm condition clear", who="Mira")
    await do(bo, "bag drop", item="Flask", quantity=2)
    await do(bo, "contest", attack="dodge", defender="Mira", faces=[2, 18])
    await do(gm, "gm void")

    for number in range(MANY):
        await do(cy, "sheet set", name=f"Extra {number}", traits="dex 5, dodge 1")
        await do(gm, "prep add", kind="handout", title=f"Leaflet {number}", text=f"Printed {number}")
        await do(gm, "prep reveal", note=f"Leaflet {number}", who="Mira")
        await do(ana, "bag add", item=f"Trinket {number}", units=0.1)
    crowd = ", ".join(f"Extra {number}" for number in range(MANY))
    await gm.press(await do(gm, "gm call", check="dodge", who=crowd), "Roll for the rest")
    await do(cy, "sheet rename", name="Understudy")
    lores = (
        f"knowledge of the {first}{second} kingdoms 1" for first in "bcdfghjklm" for second in "aeiouyrstw"
    )
    await do(gm, "gm npc", name="Sage", traits=", ".join(lores))
    await do(gm, "gm npc", name="Brute", traits="dex 5, end 3, fight 1, dodge 1; Shield: 1/1, 2 hits")
    await do(gm, "fight", foes="2 Brute", who="Tobin")
    await do(gm, "contest", attack="fight", who="Brute 1", defender="Brute 2", faces=[2, 18, 2, 2, 18])


async def gather_controls(table, cards, other_export):
    """Each control's id is read off a message or a form that the bot sent."""
    gm, ana, bo, cy = table.gm, table.ana, table.bo, table.cy
    kept = []

    def button(by, card, label, answer, **more):
        (part,) = (part for part in card.parts if part["type"] == 2 and part["label"] == label)
        assert not part.get("disabled"), label
        kept.append({"id": part["custom_id"], "by": by, **more, "answer": answer})

    def select(by, card, label, answer, **more):
        custom_id, choice = card.option(label)
        kept.append({"id": custom_id, "by": by, "choice": choice, **more, "answer": answer})

    def form(by, asked, typed, answer, **more):
        fields = asked.fields | typed
        kept.append({"id": asked.form["custom_id"], "by": by, "fields": fields, **more, "answer": answer})

    button("ana", cards.roll, "Again", "4d10 vs 8", faces=[9, 2, 3, 4, 5])
    button("gm", cards.hidden, "Reveal", "Lord xyzzy")
    select("gm", await do(gm, "party log", who="Lord xyzzy"), "Lord xyzzy", "Lord xyzzy")
    kept.append({"id": f"roll_details:{kept[0]['id'].split(':')[1]}", "by": "ana", "answer": "d10"})
    button("ana", cards.odds, "Share", "xyzzy")
    button("ana", cards.ones, "Roll them", "Added for 1s: 17 18", faces=[17, 18])
    button("ana", cards.ones, "Special effect…", "What happens?")
    form("ana", await ana.press(cards.ones, "Special effect…"), {"effect": "Flair"}, "Special effect: Flair")
    select("gm", cards.effect, "2 of", "Spent 2 of the 1s")
    button("gm", cards.plan, "Approve", "Intervention approved")
    button("gm", cards.plan, "Decline", "Intervention declined")

    button("ana", cards.attack, "Defend", "Tobin wins", faces=[17, 18])
    button("ana", cards.attack, "Other…", "Your defence")
    form("ana", await ana.press(cards.attack, "Other…"), {"dice": "6+3"}, "Mira wins", faces=[2, 3, 4])
    button("ana", cards.attack, "No defence", "No defence from Mira")
    button("ana", cards.won, "Damage…", "Weapon dice")
    damage = await ana.press(cards.won, "Damage…")
    form("ana", damage, {"weapon": "1", "armour": "1"}, "2 wounds", faces=[2, 3, 4, 5])

    button("gm", cards.call, "Roll for the rest", "Mira: Failure", faces=[2, 2, 2, 2, 5])
    button("ana", cards.call, "Roll", "Mira: Success", faces=[9, 2, 2, 2, 5])
    button("ana", cards.call, "Adjust…", "to succeed")
    button("gm", cards.call, "Close", "Did not roll: Mira")
    button("ana", cards.chooser, "+1 die", "1 die · 0 points")
    await ana.press(cards.chooser, "+1 point")
    button("ana", cards.chooser, "+1 point", "0 dice · 2 points")
    button("ana", cards.chooser, "Roll", "Bank: 3 dice · 4 points", faces=[7, 2, 2, 2, 5])
    learning = await ana.press(await ana.press(cards.unranked, "Adjust…"), "Add ranks…")
    form("ana", learning, {"skill": "2"}, "2d10, needing")
    ranks = await cy.press(await do(gm, "gm call", check="wits+arcana", who="Mira, Understudy"), "Roll")
    form("cy", ranks, {"attribute": "6", "skill": "1"}, "Understudy: Success", faces=[2])

    button("bo", await do(bo, "party status"), "Next", "Page 2 of")
    button("bo", await do(bo, "party stats"), "Next", "Page 2 of")
    log = await do(bo, "party log", who="Tobin")
    button("bo", log, "Older", "Tobin's sheet")
    button("bo", await bo.press(log, "Older"), "Newer", "Tobin drops")
    select("bo", await do(bo, "help"), "GM", "/gm call")

    edited = await do(bo, "sheet set", traits="wits 5")
    button("gm", await do(gm, "sheet show", who="Sage"), "Next", "Page 2 of")
    form("bo", await do(bo, "sheet set"), {"traits": "dex 7\nwits 4\ndodge 3"}, "Removed: Climb")
    form("bo", await do(bo, "sheet set", name="Pell"), {"traits": "swim 2"}, "Pell's sheet")
    form("gm", await do(gm, "gm npc", name="Rat"), {"traits": "bite 1"}, "Rat's sheet")

    bag = await do(ana, "bag show", search="trinket")
    button("ana", bag, "Next", "Page 2 of")
    button("ana", bag, "Show all", "Flask")
    select("ana", bag, "date added", "24 matches")
    button("ana", bag, "Search…", "Search the bag")
    form("ana", await ana.press(bag, "Search…"), {"search": "wreath"}, "1 match")
    journal = await do(ana, "journal")
    button("ana", journal, "Next", "Page 2 of")
    select("ana", journal, "Leaflet 20", "Printed 20")

    lore = await do(gm, "prep lore", item="Wreath")
    form("gm", lore, {"text": "Woven at dusk", "difficulty": "3"}, "Woven at dusk")
    button("gm", cards.clue, "Edit…", "Edit clue")
    form("gm", await gm.press(cards.scene, "Edit…"), {"ways": "The roof\nThe cellar"}, "The cellar")
    button("gm", cards.scene, "Mark played", "action · played")
    button("gm", cards.clue, "Reveal to all", "Revealed to all")
    notes = await do(gm, "prep list")
    button("gm", notes, "Next", "Page 2 of")
    select("gm", notes, "Leaflet 20", "Printed 20")
    review = await do(gm, "prep review")
    button("gm", review, "Next", "Page 2 of")
    button("gm", review, "Reveal: Clue xyzzy", "kept in `/journal`")

    button("gm", await opened(gm, "Party"), "Split…", "Who plays here?", in_a_thread=True)
    button("bo", edited, "Undo", "Undone")
    button("bo", edited, next(label for label in edited.buttons if "Fill in" in label), "Strength")
    select("gm", await do(gm, "gm undo"), "Tobin's sheet", "Undone")
    button("bo", await do(gm, "gm session end"), "Check the dice", "Secret")

    button("gm", await do(gm, "gm delete"), "Delete", "The party's last export")
    button("gm", await do(gm, "gm delete", export=False), "Delete", "has been deleted")
    button("gm", await do(gm, "gm delete"), "Cancel", "Nothing was changed")
    button("bo", await do(bo, "party forget-me"), "Forget me", "no longer stores anything")
    staged = await do(gm, "gm import", file=("party.json", other_export))
    button("gm", staged, "Replace", "**Side story** has been imported")
    button("gm", staged, "Cancel", "Nothing was changed")
    return kept


async def record_state(path, set_up, workers):
    """Their answers depend on dice and on wording, so they are only held to not being refused."""
    async with open_table(path.with_name(f"live{path.suffix}"), workers) as table:
        cases = await set_up(await with_a_tweak_party(table) if set_up in IN_TWEAK else table)
        people = {"gm": "gm", "owner": "ana", "other": "bo"}
        controls = [
            {
                "id": f"{name}:{arguments}" if arguments else name,
                "by": next(people[role] for role in people if role in allowed),
                **given,
                "answer": "",
            }
            for name, (arguments, given, allowed) in cases.items()
        ]
        files.copy(table.database, path.with_name(f"{path.name}-db"))
        await use_each(table, controls)
    path.with_name(f"{path.name}-controls").write_bytes(as_lines(controls))
    return controls


def as_lines(controls):
    return "".join(json.dumps(each) + "\n" for each in controls).encode()


async def make(folder, workers):
    """Writes a set of fixtures, called `new`, in an empty folder."""
    async with open_table(folder / "table.db", workers) as table:
        other_export = await leave_with_a_bank(table)
        cards = await play_everything(table)
        # Cy was here before the GM, who may delete the party once Cy has played on.
        table.let_a_day_pass()
        cards.unranked = await do(table.gm, "gm call", check="swim", who="Mira")
        (folder / "new.session").write_bytes(await finish_the_session(table))
        await log_the_rest(table, cards)
        controls = await gather_controls(table, cards, other_export)
        (folder / "new.json").write_bytes((await do(table.gm, "gm export")).files["party.json"])
        (folder / "new.controls").write_bytes(as_lines(controls))
        files.copy(table.database, folder / "new.db")
        await use_each(table, controls)
    for name, set_up in OTHER_STATES.items():
        controls += await record_state(folder / f"new.{name}", set_up, workers)
    missing = CONTROLS.keys() - NOT_RECORDED - set(map(name_of, controls))
    assert not missing, f"gather_controls has yet to record {sorted(missing)}"
    return sorted(folder.glob("new.*"))


async def main(name="full"):
    kept = Path(__file__).with_name("fixtures") / f"format-{len(schema.migrations())}-{name}.db"
    if kept.exists():
        raise SystemExit(f"{kept.name} exists already.")
    workers = Workers()
    try:
        with tempfile.TemporaryDirectory() as folder:
            for made in await make(Path(folder), workers):
                shutil.copyfile(made, kept.with_suffix(made.suffix))
    finally:
        workers.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
