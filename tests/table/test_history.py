import re


async def test_the_log_pages_both_ways(tweak):
    for _ in range(15):
        await tweak.ana("dice", dice="d6")
    await tweak.gm("gm bonus", who="Tobin", dice=1, reason="bravery")
    log = await tweak.bo("party log")
    first = log.text
    assert "bravery" in first and re.findall(r"^\*\*(\d+)", first, re.M) == [str(n) for n in range(15, 6, -1)]
    await tweak.bo.press(log, "Older")
    assert re.findall(r"^\*\*(\d+)", log.text, re.M) == list("654321") and log.buttons == ["Newer"]
    assert (await tweak.bo.press(log, "Newer")).text == first
    assert "Total" not in await tweak.bo("party log", who="Tobin")


async def test_void_refunds_and_takes_back_what_is_still_there(tweak):
    await tweak.gm("gm bonus", who="Tobin", dice=1)
    await tweak.bo("roll", dice="climb spend 1d", faces=[9, 9, 9, 20])
    await tweak.bo("roll", dice="climb spend 1p", faces=[1, 1, 5])
    await tweak.gm("gm roll", dice="3")
    assert list((await tweak.gm.typing("gm void", "roll")).values())[1:] == ["2", "1"]
    notice = await tweak.gm("gm void", roll="1")
    assert notice.text.splitlines()[2:5] == [
        "Refunded 1 die · 0 points.",
        "Removed 1 die · 1 point.",
        "0 dice · 1 point that it earned had been used already, and stays used.",
    ]
    assert "undone already" in await tweak.gm("gm void", roll="1")
    assert "Roll 2 is undone" in await tweak.gm("gm void", roll="2")
    assert "**1** · ~~Tobin · Critical success · Climb~~ undone" in await tweak.ana("party log")
    assert "**Tobin** · 1 die · 1 point" in await tweak.ana("party status")


async def test_stats_count_public_rolls_and_keep_quiet_about_too_few(tweak):
    await tweak.ana("roll", dice="1d10", faces=[9, 20])
    await tweak.ana("roll", dice="1d10", faces=[1, 5])
    await tweak.ana("roll", dice="1d10", private=True)
    await tweak.gm("gm roll", dice="1d10", who="Mira")
    stats = await tweak.bo("party stats")
    assert (
        "**Mira** · 2 rolls\nCritical success 1 · Failure 1\nSucceeded 1 time, against 1.0 expected.\n"
        in stats
    )
    assert "d10, 2 thrown" in stats and "usual" not in stats and "ordinary" not in stats


async def test_stats_tell_loaded_dice_from_fair_ones(tweak):
    for number in range(30):
        await tweak.ana("roll", dice="2d10 vs 8", faces=[10, 10, 5])
        await tweak.bo("roll", dice="2d10 vs 8", faces=[number % 10 + 1, (number + 1) % 10 + 1, 5])
    loaded, fair = [await tweak.cy("party stats", who=name) for name in ("Mira", "Tobin")]
    assert "unusually lucky" in loaded and "Unusually uneven" in loaded
    assert "ordinary luck" in fair and "Nothing unusual" in fair
