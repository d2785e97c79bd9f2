"""Every command and control, tried by everyone, in a party with a marker in every secret."""

import json
import logging
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.interaction.registry import COMMANDS, CONTROLS, Option, option_name
from bot.tree import unwrapped
from tests.support.campaign import SECRET, play_everything
from tests.support.fights import (
    CAMPAIGN_CONTROLS,
    DEED_CONTROLS,
    FIGHT_CONTROLS,
    PANEL_CONTROLS,
    SCENE_CONTROLS,
    STAGE_CONTROLS,
    STORY_CONTROLS,
)

GM = {"gm"}
OWNER = {"owner"}
OWNER_OR_GM = {"gm", "owner"}
MEMBERS = {"gm", "owner", "other"}
# A GM of another party is only a visitor in this one's channel.
ANYONE = MEMBERS | {"visitor"}


def commands(table, export):
    """Each command aimed at what Ana owns, and who may get anything but a refusal."""
    mira = {"who": "Mira"}
    return {
        "roll": ({"dice": "climb", **mira}, OWNER_OR_GM),
        "dice": ({"dice": "d6"}, ANYONE),
        "contest": ({"attack": "dodge", "defender": "Tobin", **mira}, OWNER_OR_GM),
        "table": ({}, ANYONE),
        "fight": (mira, GM),
        "odds": ({"dice": "3d10"}, ANYONE),
        "intervene": ({"plan": "Run"}, ANYONE),
        "journal": (mira, OWNER_OR_GM),
        "help": ({}, ANYONE),
        "party start": ({"name": "Mine", "system": "tweak"}, GM),
        "party status": ({}, ANYONE),
        "party rules": ({}, ANYONE),
        "party log": (mira, ANYONE),
        "party stats": ({}, ANYONE),
        "party forget-me": ({}, ANYONE - GM),
        "sheet set": ({"name": "Mira", "traits": "climb 9"}, OWNER),
        "sheet show": (mira, ANYONE),
        "sheet use": ({"name": "Mira"}, OWNER),
        "sheet rename": ({"name": "Mud", **mira}, OWNER_OR_GM),
        "sheet retire": (mira, OWNER_OR_GM),
        "bag show": (mira, ANYONE),
        "bag add": ({"item": "Rock", **mira}, OWNER_OR_GM),
        "bag drop": ({"item": "Ring", **mira}, OWNER_OR_GM),
        "bag give": ({"item": "Ring", "who": "Tobin", "from": "Mira"}, OWNER_OR_GM),
        "bag take": ({"item": "Herb"}, ANYONE),
        "bag container": ({"action": "remove", "kind": "pack", **mira}, OWNER_OR_GM),
        "bag combine": ({"item": "Herb", "with": "Ring", **mira}, OWNER_OR_GM),
        "bag study": ({"item": "Flask", **mira}, OWNER_OR_GM),
        "gm bonus": ({"dice": 1, **mira}, GM),
        "gm intervention": ({"action": "remove"}, GM),
        "gm peril": ({"state": "off"}, GM),
        "gm rules": ({"setting": "hints", "value": "off"}, GM),
        "gm add": ({"who": table.bo}, GM),
        "gm remove": ({"who": table.gm, "confirm": True}, GM),
        "gm link": ({"channel": table.new_channel("spare")}, GM),
        "gm unlink": ({"channel": table.guild.channels["annex"]}, GM),
        "gm call": ({"check": "climb"}, GM),
        "gm roll": ({"dice": "3d10"}, GM),
        "gm npc": ({"name": "Rat", "traits": "bite 1"}, GM),
        "gm condition add": ({"name": "Hurt", **mira}, GM),
        "gm condition clear": ({"who": "Tobin"}, GM),
        "gm void": ({"roll": "1"}, GM),
        "gm undo": ({}, GM),
        "gm session start": ({}, GM),
        "gm session end": ({}, GM),
        "gm export": ({}, GM),
        "gm import": ({"file": ("party.json", export)}, GM),
        "gm delete": ({}, GM),
        "prep add": ({"kind": "note", "title": "New"}, GM),
        "prep edit": ({"note": "Note"}, GM),
        "prep remove": ({"note": f"Note {SECRET}"}, GM),
        "prep import": ({}, GM),
        "prep run": ({"scene": "Scene"}, GM),
        "prep list": ({}, GM),
        "prep reveal": ({"note": f"Clue {SECRET}"}, GM),
        "prep review": ({}, GM),
        "prep lore": ({"item": "Flask", "text": "Old", **mira}, GM),
        "prep recipe": ({"ingredients": "a, b", "result": "c"}, GM),
    }


def chosen(value):
    return {"choice": value}


def typed(**fields):
    return {"fields": fields}


def controls(ids):
    """Each control's arguments, what is chosen or typed in it, and who may use it."""
    return {
        "again": (ids.roll, {}, OWNER),
        "roll_details": (ids.hidden, {}, GM),
        "reveal": (ids.hidden, {}, GM),
        "open_hidden": ("", chosen(ids.hidden), GM),
        "roll_ones": (ids.ones, {}, OWNER_OR_GM),
        "effect": (ids.ones, {}, OWNER_OR_GM),
        "propose_effect": (ids.ones, typed(effect="Flair"), OWNER_OR_GM),
        "price": (ids.effect, chosen(1), GM),
        "defend": (ids.attack, {}, OWNER_OR_GM),
        "defend_other": (ids.attack, {}, OWNER_OR_GM),
        "defend_with": (ids.attack, typed(dice="6+1"), OWNER_OR_GM),
        "no_defence": (ids.attack, {}, OWNER_OR_GM),
        "damage": (ids.won, {}, OWNER_OR_GM),
        "roll_damage": (ids.won, typed(weapon="2"), OWNER_OR_GM),
        "call_roll": (ids.call, {}, OWNER),
        "call_spend": (ids.call, {}, OWNER),
        "call_ranks": (f"{ids.call}:{ids.mira}:0", typed(skill="9"), OWNER_OR_GM),
        "weigh": (f"{ids.call}:{ids.mira}:1:0", {}, OWNER_OR_GM),
        "spend": (f"{ids.call}:{ids.mira}:1:0", {}, OWNER_OR_GM),
        "call_rest": (ids.call, {}, GM),
        "call_close": (ids.call, {}, GM),
        "decide_plan": (f"{ids.plan}:1", {}, GM),
        "share_odds": (ids.odds, {}, OWNER),
        "status_page": ("1", {}, ANYONE),
        "log_page": (f"{ids.npc}:0:1", {}, ANYONE),
        "stats_page": (f"{ids.npc}:1", {}, ANYONE),
        "help_topic": ("", chosen("gm"), ANYONE),
        "cancel": ("", {}, ANYONE),
        "sheet_page": (f"{ids.npc}:1", {}, GM),
        "save_sheet": (f"{ids.mira}:0", typed(traits="climb 9"), OWNER_OR_GM),
        "first_sheet": ("npc:Rat", typed(traits="bite 1"), GM),
        "fill_sheet": (ids.mira, {}, OWNER_OR_GM),
        "undo": (ids.edit, {}, OWNER_OR_GM),
        "undo_picked": ("", chosen(ids.edit), GM),
        "session_seal": (ids.session, {}, ANYONE),
        "answer": ("0123:0", {}, set()),
        "new_sheet": ("1:Rat", typed(traits="bite 1"), GM),
        "bag_page": (f"{ids.npc}:name:1:", {}, GM),
        "bag_sort": (f"{ids.npc}:", chosen("type"), GM),
        "bag_search": (f"{ids.npc}:name", {}, ANYONE),
        "bag_found": (f"{ids.npc}:name", typed(search="crown"), GM),
        "journal_page": (f"{ids.mira}:1:", {}, OWNER_OR_GM),
        "read_entry": (ids.mira, chosen(ids.past), OWNER_OR_GM),
        "save_lore": (ids.item, typed(text="Old", skill="Lore", difficulty="5"), GM),
        "edit_note": (ids.clue, {}, GM),
        "save_note": (ids.clue, typed(title="New"), GM),
        "open_note": ("", chosen(ids.clue), GM),
        "mark_played": (f"{ids.scene}:0", {}, GM),
        "reveal_note": (ids.clue, {}, GM),
        "reveal_missed": (f"{ids.clue}:1", {}, GM),
        "prep_page": ("1:", {}, GM),
        "review_page": ("1", {}, GM),
        "confirm_import": (ids.staged, {}, GM),
        "cancel_import": (ids.staged, {}, GM),
        "confirm_delete": (f"{ids.party}:1", {}, GM),
        "confirm_forget": (ids.party, {}, ANYONE - GM),
    }


@pytest.fixture
async def walk(table, tmp_path):
    cards = await play_everything(table)
    visitor = table.cy
    await visitor.at(table.new_channel("rivals"))("party start", name="Rivals", system="tweak")
    export = (await table.gm("gm export")).files["party.json"]
    cards.staged = await table.gm("gm import", file=("party.json", export))
    ids = SimpleNamespace(
        **{
            name: next(part["custom_id"] for part in card.parts if "custom_id" in part).split(":")[1]
            for name, card in vars(cards).items()
        }
    )
    ((ids.party, ids.mira),) = table.query("SELECT party_id, id FROM characters WHERE name = 'Mira' LIMIT 1")
    ((ids.npc,),) = table.query("SELECT id FROM characters WHERE owner_id IS NULL LIMIT 1")
    ((ids.past,),) = table.query("SELECT id FROM notes WHERE record LIKE '%Past%' LIMIT 1")
    ((ids.edit,),) = table.query("SELECT max(id) FROM log WHERE kind = 'sheet' AND name = 'Mira'")
    ((ids.session,),) = table.query("SELECT min(id) FROM sessions")
    ((ids.item,),) = table.query("SELECT id FROM items LIMIT 1")

    with closing(sqlite3.connect(":memory:")) as snapshot, closing(sqlite3.connect(table.database)) as live:
        live.backup(snapshot)
        people = {"gm": table.gm, "owner": table.ana, "other": table.bo, "visitor": visitor}
        yield SimpleNamespace(people=people, ids=ids, export=export, rewind=lambda: snapshot.backup(live))


def all_that_was_sent(answer):
    return json.dumps(answer.payloads) + "".join(str(message.files) for message in answer.messages)


async def attempt(table, role, allowed, acting):
    before = table.contents()
    answer = await acting
    refused = not answer.form and answer.refused
    assert refused == (role not in allowed), (role, answer)
    if refused:
        assert table.contents() == before
    if role not in OWNER_OR_GM:
        assert SECRET not in all_that_was_sent(answer).lower()
    return answer


async def test_every_command_as_everyone(table, walk, caplog):
    caplog.set_level(logging.INFO)
    cases = commands(table, walk.export)
    assert cases.keys() == COMMANDS.keys()
    for name, (options, allowed) in cases.items():
        for role, player in walk.people.items():
            walk.rewind()
            if name == "contest":
                await table.gm("party start", name="Night Owls", system="victory")
            if name == "gm session start":
                await table.gm("gm session end")
            answer = await attempt(table, role, allowed, player(name, **options))
            if name != "prep reveal":
                assert not any(SECRET in message.text.lower() for message in answer.in_public), name
    assert SECRET not in caplog.text


async def test_every_control_as_everyone(table, walk):
    cases = controls(walk.ids)
    assert (
        cases.keys()
        == CONTROLS.keys()
        - FIGHT_CONTROLS
        - PANEL_CONTROLS
        - SCENE_CONTROLS
        - CAMPAIGN_CONTROLS
        - STAGE_CONTROLS
        - DEED_CONTROLS
        - STORY_CONTROLS
    )
    for name, (arguments, given, allowed) in cases.items():
        for role, player in walk.people.items():
            walk.rewind()
            pressing = player.send_control(f"{name}:{arguments}", await player("help"), **given)
            await attempt(table, role, allowed, pressing)


async def test_no_control_reaches_this_party_from_another(table, walk):
    rival_gm = table.cy.at(table.guild.channels["rivals"])

    def ours():
        return [row for rows in table.contents().values() for row in rows if row[0] == walk.ids.party]

    before = ours()
    for name, (arguments, given, _) in controls(walk.ids).items():
        answer = await rival_gm.send_control(f"{name}:{arguments}", await rival_gm("help"), **given)
        assert SECRET not in all_that_was_sent(answer).lower()
    assert ours() == before


async def test_no_suggestion_or_near_miss_gives_a_secret_away(table, walk):
    asked = 0
    for name, (options, _) in commands(table, walk.export).items():
        filled = {key: value for key, value in options.items() if isinstance(value, str)}
        for parameter in COMMANDS[name].parameters:
            if not any(isinstance(note, Option) and note.suggest for note in unwrapped(parameter.annotation)):
                continue
            option = option_name(parameter.name)
            for context in ({}, filled, {**filled, "who": f"id:{walk.ids.npc}"} if "who" in filled else {}):
                others = {key: value for key, value in context.items() if key != option}
                for text in ("", "x", "Lord xyzz"):
                    asked += 1
                    assert SECRET not in str(await table.bo.typing(name, option, text, **others)).lower()
            for text in ("Lord", "Lord xyzzq", f"id:{walk.ids.npc}") if option != "roll" else ():
                assert (
                    SECRET not in all_that_was_sent(await table.bo(name, **{**options, option: text})).lower()
                )
                walk.rewind()
    assert asked > 300
    assert SECRET in str(await table.gm.typing("prep edit", "note"))


async def test_what_is_public_holds_no_secret(table, walk):
    await table.bo("bag study", item="Ring")
    recap = await table.gm("gm session end")
    seen = [all_that_was_sent(recap), (await table.bo("journal")).text]
    seen += [
        str([part.to_dict() for part in message.components])
        for message in table.channel.history(viewer=table.bo.actor)
    ]
    log = await table.bo("party log")
    while "Older" in log.buttons:
        seen.append(log.text + (await table.bo.press(log, "Older")).text)
    assert len(seen) > 40 and SECRET not in "".join(seen).lower()
