import pytest


@pytest.mark.parametrize(
    ("skills", "touched"),
    [
        *((text, "climb sneak run shoot") for text in ("all skills", "any", "Everything", "all rolls")),
        *((text, "sneak run") for text in ("sneak run", "run and sneak", "sne/run checks")),
        *(
            (text, "sneak run shoot")
            for text in ("all but climb", "everything except climb", "not climb", "all -climb")
        ),
        *((text, "climb sneak shoot") for text in ("dex", "dex-based")),
        ("dex but not sneak", "climb shoot"),
        ("combat", "shoot"),
    ],
)
async def test_a_conditions_skills_do_what_they_say(tweak, skills, touched):
    await tweak.cy("sheet set", traits="climb 1 (dex), sneak 1, run 1, shoot 1")
    added = await tweak.gm("gm condition add", who="Cy", name="Hurt", skills=skills)
    assert "on everything)" in added or f"it touches {', '.join(touched.title().split())}." in added
    hindered = [
        each for each in ("climb", "sneak", "run", "shoot") if "Hurt" in await tweak.cy("roll", dice=each)
    ]
    assert hindered == touched.split()


async def test_a_condition_that_touches_nothing_warns(tweak):
    assert "touches nothing on Mira's sheet" in await tweak.gm(
        "gm condition add", who="Mira", name="Mute", skills="sing"
    )


async def test_a_second_condition_of_one_name_adds_to_the_first(tweak):
    await tweak.gm("gm condition add", who="Mira", name="Cut", penalty=2)
    assert "had Cut already. Both count" in await tweak.gm("gm condition add", who="Mira", name="cut")
    assert "(6, +2 Cut, +1 cut 2)" in await tweak.ana("roll", dice="climb")
    await tweak.gm.press(await tweak.gm("gm condition clear", who="Mira"), "Cut")
    assert "(6, +1 cut 2)" in await tweak.ana("roll", dice="climb")
