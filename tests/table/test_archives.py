import csv
import io
import json
import zipfile

import pytest

from core import limits
from core.records.archive import Archive
from tests.support.campaign import play_everything
from tests.support.table import open_table


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("party.json", data)
    return packed.getvalue()


def edited(data, change):
    content = json.loads(data)
    change(content)
    return json.dumps(content).encode()


def raw_bytes(table):
    return b"".join(path.read_bytes() for path in table.database.parent.glob("table.db*"))


async def test_export_import_and_export_again_however_the_file_was_saved(table):
    await play_everything(table)
    files = (await table.gm("gm export")).files
    text = json.dumps(json.loads(files["party.json"]), indent="\t", ensure_ascii=False, sort_keys=True)
    for saved in (
        files["party.json"],
        zipped(files["party.json"]),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
    ):
        gm = table.gm.at(table.new_channel())
        assert "has been imported" in (await gm("gm import", file=("party.json", saved))).in_public[0]
        assert (await gm("gm export")).files == files


async def test_a_party_moves_to_another_installation_and_plays_on(tmp_path, workers):
    async with open_table(tmp_path / "old.db", workers) as old:
        await play_everything(old)
        data = (await old.gm("gm export")).files["party.json"]
    async with open_table(tmp_path / "new.db", workers) as new:
        await new.cy("gm import", file=("party.json", data))
        assert "Bank: 3 dice · 5 points" in await new.cy("sheet show", who="Mira")
        assert "rolled by Cy" in await new.cy("roll", dice="climb", who="Mira")
        assert "cannot be checked" in await new.cy("gm session end")


async def test_the_roll_log_and_the_chronicle(tweak):
    for label in ("=1+1", "+x", "-x", "@x", 'a,"b"'):
        await tweak.ana("roll", dice=f"1d10 # {label}", faces=[9, 13])
    await tweak.bo("sheet rename", name="=cmd()")
    await tweak.bo("dice", dice="-1d4", faces=[3])
    files = (await tweak.gm("gm export")).files
    rows = list(csv.DictReader(io.StringIO(files["rolls.csv"].decode("utf-8-sig"))))
    assert [row["about"] for row in rows] == ["'=1+1", "'+x", "'-x", "'@x", 'a,"b"', ""]
    assert (rows[0]["faces"], rows[0]["outcome"], rows[0]["points_earned"]) == ("9 13", "success", "1")
    assert (rows[-1]["character"], rows[-1]["outcome"]) == ("'=cmd()", "-3")
    chronicle = files["chronicle.md"].decode()
    assert chronicle.startswith("# Night Owls") and "- Traits: Climb: 4, Jump: 3, Arcana: 2" in chronicle
    assert "**1** · Mira · Success · =1+1" in chronicle


async def test_replacing_asks_first_and_touches_no_other_party(tweak):
    data = (await tweak.gm("gm export")).files["party.json"]
    rival = tweak.cy.at(tweak.new_channel())
    await rival("party start", name="Rivals", system="victory")
    await tweak.ana("sheet set", traits="climb 9")
    before = tweak.contents()
    await rival.press(await rival("gm import", file=("party.json", data)), "Cancel")
    assert {**tweak.contents(), "sqlite_sequence": None} == {**before, "sqlite_sequence": None}
    question = await rival("gm import", file=("party.json", data))
    assert "Rivals" in await rival("party status")
    await tweak.restart()
    replaced = await rival.press(question, "Replace")
    assert b"Rivals" in replaced.messages[1].files["party.json"]
    assert "Climb **4**" in await rival("sheet show", who="Mira")
    assert "Climb **9**" in await tweak.ana("sheet show")


BAD_FILES = {
    "not JSON text": lambda data: b"\x89PNG\r\n\x1a\n\xff\xfe",
    "not valid JSON": lambda data: b"time,roll\n1,2",
    "not a party": lambda data: b'{"format": "other", "version": 1}',
    "file is cut off": lambda data: data[: len(data) // 2],
    "zip is cut off": lambda data: zipped(data)[:-30],
    "newer Dire Peril": lambda data: edited(data, lambda file: file.update(version=Archive.NEWEST + 1)),
    "nested more deeply": lambda data: b"[" * 100_000,
    "25 MiB": lambda data: b" " * (limits.IMPORT_MEBIBYTES * 2**20 + 1),
    "128 MiB": lambda data: zipped(b" " * (limits.UNPACKED_MEBIBYTES * 2**20 + 1)),
    "characters.0.dice": lambda data: edited(data, lambda file: file["characters"][0].update(dice=-1)),
    "not the sum of the log": lambda data: edited(data, lambda file: file["characters"][0].update(dice=5)),
    "do not fit its dice": lambda data: edited(
        data, lambda file: file["log"][-1]["event"].update(outcome="fumble")
    ),
    "repeated": lambda data: edited(data, lambda file: file["log"].append(file["log"][0])),
}


@pytest.mark.parametrize("cause", BAD_FILES)
async def test_a_bad_file_is_refused_with_its_cause(tweak, cause):
    await tweak.ana("roll", dice="climb", faces=[1, 1, 1, 1, 5])
    data = (await tweak.gm("gm export")).files["party.json"]
    before = tweak.contents()
    refusal = await tweak.gm("gm import", file=("party.json", BAD_FILES[cause](data)))
    assert refusal.refused and cause in refusal
    assert tweak.contents() == before


async def test_delete_confirms_hands_over_an_export_and_removes_everything(table):
    await play_everything(table)
    assert "Nothing was changed" in await table.gm.press(await table.gm("gm delete"), "Cancel")
    assert b"Mira" in raw_bytes(table)
    deleted = await table.gm.press(await table.gm("gm delete"), "Delete")
    assert b"Mira" in deleted.messages[1].files["party.json"] and "has been deleted" in deleted.in_public[0]
    left = {name: rows for name, rows in table.contents().items() if rows}
    # The linked channel gets back the empty party that it had.
    assert left.keys() == {"parties", "channels", "sqlite_sequence"} and len(left["parties"]) == 1
    assert b"Mira" not in raw_bytes(table)


async def test_nothing_is_deleted_unless_its_export_arrives(tweak):
    question = await tweak.gm("gm delete")
    tweak.env.inject_error("POST", "/webhooks/*", status=413, code=40005)
    assert "did not take the export" in (await tweak.gm.press(question, "Delete")).messages[-1]
    assert "Mira" in await tweak.ana("party status")


async def test_forget_me_removes_one_person_and_leaves_a_party_that_works(table):
    await play_everything(table)
    await table.ana.press(await table.ana("party forget-me"), "Forget me")
    for trace in (str(table.ana.id), "Ana", "Mira", "Old Wen", "somersault", "We hide", "=cunning"):
        assert trace.encode() not in raw_bytes(table), trace
    assert "Tobin" in await table.bo("party status")
    data = (await table.gm("gm export")).files["party.json"]
    assert (await table.gm.at(table.new_channel())("gm import", file=("party.json", data))).in_public


async def test_forget_me_reaches_a_co_gms_rolls_and_a_waiting_import(tweak):
    await tweak.gm("gm add", who=tweak.cy)
    await tweak.cy("gm roll", dice="2d6", mode="open")
    await tweak.cy("gm bonus", who="Mira", dice=1, reason="qwerty")
    await tweak.gm("gm void")
    await tweak.gm("gm session start")
    question = await tweak.gm(
        "gm import", file=("party.json", (await tweak.gm("gm export")).files["party.json"])
    )
    assert "A session is running" in question
    await tweak.cy.press(await tweak.cy("party forget-me"), "Forget me")
    assert "Gil undid roll no. 1 (Someone)" in await tweak.ana("party log")
    assert "Cy" not in str(tweak.contents()) and "qwerty" not in str(tweak.contents())
