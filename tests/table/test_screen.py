import re


async def test_hidden_and_sound_leave_identical_public_traces(table):
    traces = []
    for mode in ("hidden", "sound"):
        channel = table.new_channel(mode)
        gm, ana = table.gm.at(channel), table.ana.at(channel)
        await gm("party start", name="P", system="tweak")
        await gm("gm session start")
        answer = await gm(
            "gm roll", dice="1d10 # qwerty", mode=mode, faces=[9, 20] if mode == "hidden" else []
        )
        assert answer.private
        seen = [
            *answer.in_public,
            await ana("party log"),
            await ana("party stats"),
            await ana("party status"),
        ]
        seen.append(await gm("gm session end"))
        traces.append([re.sub(r"<t:.*?>|[0-9a-f]{64}", "", each.text) for each in seen])
        traces[-1].append((await ana("dice", dice="d1")).text)
    assert traces[0] == traces[1]
    assert "rattle" in traces[0][0] and traces[0][-1].endswith("roll no. 1")


async def test_a_hidden_roll_is_revealed_once(tweak):
    hidden = await tweak.gm("gm roll", dice="2d10 # the guard looks", faces=[9, 2, 7])
    await tweak.ana("roll", dice="climb")
    await tweak.restart()
    reveal = hidden.parts[-1]["custom_id"]
    (shown,) = (await tweak.gm.press(hidden, "Reveal")).in_public
    assert not shown.private and "**9** 2 · tweak 7" in shown and "roll no. 2 · revealed, unsealed" in shown
    assert "revealed already" in await tweak.gm.send_control(reveal, hidden)
    assert "the guard looks" in await tweak.ana("party log")


async def test_a_hidden_roll_can_be_found_again_in_the_log(tweak):
    await tweak.gm("gm roll", dice="2d10 # the guard looks")
    opened = await tweak.gm.choose(await tweak.gm("party log"), "the guard looks")
    assert opened.private and opened.buttons == ["Reveal"]


async def test_open_is_the_default_under_peril(tweak):
    await tweak.gm("gm peril", state="on")
    assert not (await tweak.gm("gm roll", dice="3")).private
    assert (await tweak.gm("gm roll", dice="3", mode="hidden")).private


async def test_tweak_alone_is_just_the_d20(tweak):
    ((shown, value),) = (await tweak.gm.typing("gm roll", "dice", "tweak")).items()
    for typed in (shown, value):
        assert "Total 17" in await tweak.gm("gm roll", dice=typed, faces=[17])


async def test_a_hidden_roll_for_a_character_moves_no_bank(tweak):
    await tweak.gm("gm roll", dice="climb", who="Tobin", faces=[9, 9, 20])
    assert "**Tobin** · 0 dice · 0 points" in await tweak.bo("party status")
