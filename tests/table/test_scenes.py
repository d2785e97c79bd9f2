"""Running a scene with no typing."""

from bot.demo.party import scenario
from tests.support.campaign import SECRET
from tests.support.scenario import ARCHIVE, imported, running, sent, whole_scene


async def test_a_scene_is_run_by_its_buttons(tweak):
    gm, ana, bo = tweak.gm, tweak.ana, tweak.bo
    scene = await running(tweak)
    assert scene.private and SECRET in scene
    assert "Water stands" in await sent(gm, scene, "Read aloud") and "✓ Read aloud" in scene.buttons
    check = await sent(gm, scene, "Check: climb vs 7")
    assert "Wet prints" not in check
    await ana.press(check, "Roll", faces=[9, 2, 2, 2, 9])
    await bo.press(check, "Roll", faces=[2, 2, 9])
    await gm.press(scene, "Refresh")
    told = await sent(gm, scene, "Wet prints → Mira")
    assert told.text == "**Mira** learns something." and "known to Mira" in scene
    assert "going down" in await ana.press(told, "My journal")
    assert "going down" not in await bo.press(told, "My journal")
    assert "Eel 3" in await sent(gm, scene, "Fight: 3 Eel")
    assert "brass key" in await sent(gm, scene, "Offer the loot")
    assert "DIRE PERIL" in await sent(gm, scene, "Declare peril")
    assert "has passed" in await sent(gm, scene, "End the peril")
    await gm.press(scene, "→ The stacks")
    assert "The water rises" in await sent(gm, scene, "Peril")
    assert "## The stacks" in await gm("prep run")
    for message in tweak.channel.history(viewer=bo.actor):
        assert SECRET not in str([part.to_dict() for part in message.components])


async def test_a_second_tap_doubles_nothing(tweak):
    scene = await running(tweak)
    for label in ("Read aloud", "Check: climb vs 7", "Fight: 3 Eel", "Offer the loot"):
        first = await sent(tweak.gm, scene, label)
        text, before = first.text, tweak.contents()
        await tweak.env.bot.services.upkeep.save(tweak.env.bot.services.database)
        assert (await sent(tweak.gm, scene, f"✓ {label}")).text == text
        assert first.live.id not in tweak.env.backend.messages[tweak.channel.id]
        assert all(tweak.contents()[name] == before[name] for name in ("log", "items", "characters", "calls"))


async def test_unfound_clues_follow_the_party(tweak):
    gm = tweak.gm
    scene = await running(tweak)
    await sent(gm, scene, "Read aloud")
    await gm.press(scene, "Clue: Wet prints")
    assert not (await gm.choose(scene, "Tobin")).in_public
    await gm.press(scene, "→ The stacks")
    await gm.press(scene, "→ The keeper's house")
    assert "Still unfound" in scene and "A candle stub · Still warm. · from The stairs" in scene
    assert "Wet prints" not in scene
    await gm.press(scene, "Clue: A candle stub")
    assert "Still warm" in await sent(gm, scene, "To all")
    assert "Still unfound" not in scene
    assert "Wet prints" in (await tweak.bo("journal")).text.splitlines()[2]
    assert (await tweak.bo("journal")).text.splitlines()[1:] == [
        *("### A scene", "**A candle stub** · Clue", "Still warm."),
        *("### The stairs", "> Water stands on the fourth step, and it is rising.", ""),
        *("**Wet prints** · Clue", "Small, bare, and going down."),
    ]


async def test_the_review_counts_clues_of_no_scene(tweak):
    await imported(tweak.gm, "## Dock\n## Clues\n- A glove: Left-handed.")
    review = await tweak.gm("prep review")
    assert "belong to no scene, and that nobody has\n- **A glove**" in review
    await tweak.gm.press(review, "Reveal: A glove")
    assert "belong to no scene" not in review


async def test_a_reading_is_taken_back(tweak):
    scene = await running(tweak)
    passage = await sent(tweak.gm, scene, "Read aloud")
    await tweak.gm.choose(await tweak.gm("gm undo"), "read aloud")
    assert "been undone" in passage and "Nothing yet" in await tweak.ana("journal")
    assert "Read aloud" in (await tweak.gm("prep run")).buttons


async def test_an_old_card_never_sends_new_words(tweak):
    scene = await running(tweak)
    await tweak.restart()
    await imported(tweak.gm, ARCHIVE.replace("it is rising", SECRET))
    answer = await tweak.gm.press(scene, "Read aloud")
    assert answer.refused and not answer.in_public


async def test_a_way_that_leads_nowhere_offers_the_scenes(tweak):
    scene = await running(tweak, "## Dock\n> Gulls.\n\nNext: The moon\n## Roof")
    await tweak.gm.press(scene, "→ The moon")
    assert "# Roof" in await tweak.gm.choose(scene, "Roof")
    assert "Dock · played" in await tweak.gm.press(scene, "Contents")


async def test_the_fullest_scene_fits(tweak):
    name = "W" * 70
    lines = [f"> {'*' * 3000} x", "", "x" * 4000]
    lines += [f"- Check: climb #{each} -> {name} {each}" for each in range(9)]
    lines += [f"- Clue: {name} {each}: text" for each in range(5)]
    lines += [f"- Next: {name * 4} {each}" for each in range(5)]
    scene = await running(tweak, "\n".join([f"## {name}", *lines]))
    for each in range(5):
        (check,) = (await tweak.gm.choose(scene, f"Check: climb #{each}")).in_public
        await tweak.ana.press(check, "Roll", faces=[9] * 5)
    assert "x" * 4000 in (await tweak.gm.press(scene, "In full")).files["whole-text.txt"].decode()
    more = [f"- Loot: thing {name[:each]}" for each in range(15)] + [f"- Clue: C{each}" for each in range(40)]
    scene = await running(tweak, "\n".join([f"## {name}", *lines, *more, "- Next: a, b, c, d, e"]))
    assert "thing WW" in (await tweak.gm.choose(scene, "thing WW")).in_public[0]


async def test_the_victory_scenario_is_played(victory):
    gm = victory.gm
    await victory.ana("sheet set", traits="per 5, observe 2")
    scene = await running(victory, scenario("victory").decode())
    await victory.ana.press(await sent(gm, scene, "Check: per+observe"), "Roll", faces=[2, 17])
    await gm.press(scene, "Refresh")
    await sent(gm, scene, "Drag marks → Mira")
    await gm.press(scene, "→ The tower stair")
    board = await sent(gm, scene, next(label for label in scene.buttons if "Fight" in label))
    assert "Hooded man" in board and "Wrecker 2" in board and "Oss" not in board


async def test_a_check_can_be_opposed_or_sustained(victory):
    scene = await running(victory, "## Dock\n- Check: dodge against Raider: shoot -> Gap\n- Clue: Gap")
    (check,) = (await victory.gm.press(scene, scene.buttons[0], faces=[2, 2, 2])).in_public
    await victory.ana.press(check, "Roll", faces=[2, 17])
    assert "Gap → Mira" not in (await victory.gm("prep run")).buttons
    scene = await running(victory, "## Dock\n- Check: dodge total 8")
    assert "of 8" in await sent(victory.gm, scene, "Check: dodge total 8")


async def test_an_earned_clue_can_still_be_given_from_the_next_scene(tweak):
    scene = await running(tweak)
    await tweak.ana.press(await sent(tweak.gm, scene, "Check: climb vs 7"), "Roll", faces=[9] * 5)
    await tweak.gm.press(scene, "→ The stacks")
    assert "Mira" in await sent(tweak.gm, scene, "Wet prints → Mira")


async def test_clues_follow_from_a_scene_of_talk_alone(tweak):
    await imported(tweak.gm, "## Inn\nOnly talk.\n- Clue: Mud: Red.\n## Roof")
    scene = await whole_scene(tweak.gm, scene="Inn")
    await tweak.gm.choose(await tweak.gm.press(scene, "Contents"), "Roof")
    assert "Still unfound" in scene and "from Inn" in scene


async def test_a_scene_with_every_button_at_its_most_fits(tweak):
    lines = ["## Dock", "x" * 4000, "Next: a, b, c", "Clock: Tide 4"]
    lines += [f"- Check: climb #{each} -> C{each}" for each in range(5)]
    lines += [f"- Clue: C{each}: text" for each in range(4)]
    lines += ["## Table: Omens", "- Crows", "- Smoke", "## Treasure", "- rope"]
    scene = await running(tweak, "\n".join(lines))
    for each in range(4):
        await tweak.ana.press(await sent(tweak.gm, scene, f"Check: climb #{each}"), "Roll", faces=[9] * 5)
    await tweak.gm.press(scene, "Refresh")
    assert {"C2 → Mira", "In full", "Treasure…", "→ c"} <= set(scene.buttons)
