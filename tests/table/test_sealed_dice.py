import hashlib
import hmac
import json
import re

import pytest

from tests.support.terminal import direperil


def face_by_the_manual(secret, interaction, place, index, sides):
    for attempt in range(100):
        digest = hmac.new(
            secret.encode(), f"{interaction}:{place}:{index}:{attempt}".encode(), "sha256"
        ).digest()
        if (word := int.from_bytes(digest[:4], "big")) < 2**32 - 2**32 % sides:
            return word % sides + 1
    raise AssertionError


@pytest.fixture
async def session(tweak):
    await tweak.ana("roll", dice="climb")
    published = re.search("[0-9a-f]{64}", (await tweak.gm("gm session start")).text)[0]
    await tweak.ana("roll", dice="30d10")
    hidden = await tweak.gm("gm roll", dice="1d10", faces=[7, 7])
    await tweak.ana("roll", dice="1d10", private=True, faces=[7, 7])
    await tweak.restart()
    await tweak.gm.press(await tweak.gm("gm call", check="climb"), "Roll for the rest")
    await tweak.gm.press(hidden, "Reveal")
    await tweak.bo("dice", dice="3d1000")
    await tweak.gm("gm void")
    export = await tweak.gm("gm export")
    sent_before_the_end = str([request.json for request in tweak.env.http_requests]) + str(export.files)
    recap = await tweak.gm("gm session end")
    file = json.loads(recap.files["session-1.json"])
    assert (
        file["secret"] in await tweak.bo.press(recap, "Check the dice")
        and file["secret"] not in sent_before_the_end
    )
    assert hashlib.sha256(file["secret"].encode()).hexdigest() == published
    return file


def verified(file, tmp_path, *options):
    (tmp_path / "session.json").write_text(json.dumps(file))
    return direperil("verify", tmp_path / "session.json", *options)


async def test_anyone_can_recompute_the_faces(session, tweak, tmp_path):
    big, first_called, second_called, revealed, _ = session["rolls"]
    for roll in (big, first_called, second_called):
        (draw,) = roll["draws"]
        sides = [10] * (draw["count"] - 1) + [20]
        derived = [
            face_by_the_manual(session["secret"], draw["interaction"], draw["place"], *die)
            for die in enumerate(sides)
        ]
        assert derived == roll["throw"]["faces"]
    assert [roll["draws"][0]["place"] for roll in (first_called, second_called)] == [0, 1]
    assert revealed["sealed"] is False
    result = verified(session, tmp_path, "--hash", session["commitment"].upper())
    assert result.exit_code == 0
    assert (
        result.stdout.startswith("Unsealed: Roll 5 (Gil)")
        and "Verified 4 sealed rolls, among rolls 2 to 6." in result.stdout
    )
    assert (
        "\n5 · Gil · 1d10 against 6 · [7] · tweak 7 · Success\n"
        in verified(session, tmp_path, "--list").stdout
    )
    assert "sealed" not in await tweak.ana("roll", dice="1d10", faces=[7, 7])


async def test_verify_names_what_was_tampered_with(session, tmp_path):
    def change_a_face(file):
        faces = file["rolls"][0]["throw"]["faces"]
        faces[3] = faces[3] % 10 + 1

    tamperings = {
        "Roll 2 (Mira): its faces were changed": change_a_face,
        "Roll 3 (Mira): its outcome was changed": lambda file: file["rolls"][1].update(outcome="fumble"),
        "the roll before it": lambda file: file["rolls"][0]["draws"][0].update(place=175),
        "not as many as": lambda file: file["rolls"][0]["draws"][0].update(count=500),
        "Roll 4 is missing": lambda file: file["rolls"].pop(2),
        "Roll 6 is missing": lambda file: file["rolls"].pop(),
        "Roll 2 is there twice": lambda file: file["rolls"].append(file["rolls"][0]),
        "Roll 2 (Mira): a public roll is sealed": lambda file: file["rolls"][0].update(
            draws=[], sealed=False
        ),
        "secret does not match": lambda file: file.update(secret="0" * 64),
    }
    for finding, tamper in tamperings.items():
        file = json.loads(json.dumps(session))
        tamper(file)
        result = verified(file, tmp_path)
        assert result.exit_code == 1 and finding in result.stdout
    assert "not the one that was published" in verified(session, tmp_path, "--hash", "0" * 64).stdout


async def test_victory_rolls_with_effects_contests_and_damage_verify(victory, tmp_path):
    await victory.gm("gm session start")
    waiting = []
    while len(waiting) < 3:
        card = await victory.ana("roll", dice="30d20 gn 12")
        waiting += [card] * ("Roll them" in card.buttons)
    await victory.ana.press(waiting[0], "Roll them")
    await victory.ana.submit(await victory.ana.press(waiting[1], "Special effect…"), effect="Sparks")
    await victory.gm.choose(waiting[1], "1 of")
    await victory.gm("gm rules", setting="double_ones", value="roll")
    contest = await victory.gm("contest", attack="30d20 gn 18", defender="Raider")
    await victory.gm.submit(await victory.gm.press(contest, "Damage…"), weapon="4", armour="2")
    await victory.gm("gm session end")
    await victory.ana.press(waiting[2], "Roll them")
    again = await victory.gm("gm session end")
    result = verified(json.loads(again.files["session-1.json"]), tmp_path)
    assert result.exit_code == 0 and result.stdout.count("Unsealed") == 1
