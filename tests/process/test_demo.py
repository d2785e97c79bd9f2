import pytest

from tests.support.browser import CHROMIUM, demo_on_a_phone

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


def test_a_tweak_table_in_the_browser():
    with demo_on_a_phone() as phone:
        phone.press("Adjust…")
        phone.press("+1 point")
        phone.sees("87% to succeed")
        phone.press("Roll")
        phone.sees("Yet to roll: Tobin")
        phone.become("GM")
        phone.send("prep run")
        assert phone.height_of("He has been paid") < 620
        phone.press("Offer the loot")
        phone.press("→ The quay")
        assert phone.height_of("Two dockers") < 620
        phone.press("More…")
        phone.sees("Still unfound")
        phone.press("Fight: 2 Dock Thug")
        phone.sees("Dock Thug 2")
        phone.become("Alex")
        phone.press("Take Hooded lantern")
        phone.press("Split the money")
        phone.send("bag show")
        phone.sees("Purse: 32 silver")
        phone.choose("Pick an item…", "Hooded lantern")
        phone.press("Equip")
        phone.sees("Mira equips Hooded lantern")


def test_a_victory_table_in_the_browser():
    with demo_on_a_phone("--system", "victory") as phone:
        phone.sees("The beacon that guided you down")
        phone.send("odds", "shoot")
        phone.sees("Fumble: 3.1%")


def test_an_evening_from_the_panel_in_the_browser():
    with demo_on_a_phone() as phone:
        phone.send("table")
        phone.sees("Mira has the Climb check to roll")
        assert phone.height_of("Mira has the Climb") < 620
        phone.press("Roll")
        phone.sees("Yet to roll: Tobin")
        phone.press("My panel")
        phone.sees("Nothing is waiting for you")
        phone.press("Adjust…")
        phone.sees("to succeed")
        phone.choose("Target", "Target 9")
        phone.sees("against 9")
        phone.press("Roll")
        phone.sees("a d10 needs 9")
        phone.chat.locator("img[alt^=d10_]").first.wait_for()
        phone.become("GM")
        phone.send("table")
        phone.press("Check")
        phone.submit(Skill="Arcana", Target="Target 5")
        phone.sees("Check: Arcana")
        phone.become("Sam")
        phone.send("table")
        phone.sees("Then: Tobin has the Climb check to roll")


def test_a_new_player_rolls_in_four_presses_and_each_panel_fits_a_phone():
    with demo_on_a_phone("--system", "victory") as phone:
        phone.become("Kit")
        phone.send("table")
        phone.press("Make a character")
        assert phone.height_of("Who will you be") < 620
        phone.press("Healer")
        phone.page.get_by_role("dialog").last.get_by_role("textbox").fill("Wren")
        phone.submit()
        assert phone.height_of("Wyrd 7/7") < 620
        phone.press("Pray")
        phone.sees("Spent 1 Wyrd")
        phone.become("GM")
        phone.send("table")
        assert phone.height_of("Start a session") < 620
        phone.press("Party")
        assert phone.height_of("Intervention point") < 620


CROWDED = f"""## The long gallery of the drowned kings
Title: Under the water
> {"Water stands on the fourth step, and it is rising. " * 9}

{"The keeper left an hour ago, and took the lamp. " * 9}
- Check: observe vs 7 -> Wet prints
- Clue: Wet prints: Small and bare.
- Clock: The riders catch up with you 8
- Next: The quay, The tide gate
"""


def test_a_crowded_scene_and_a_crowded_panel_fit_a_phone():
    with demo_on_a_phone() as phone:
        phone.become("GM")
        phone.send("prep import")
        phone.page.get_by_role("dialog").last.get_by_role("textbox").fill(CROWDED)
        phone.submit()
        phone.sees("Made 1 scene")
        phone.press("Run")
        assert phone.height_of("Water stands") < 620
        phone.press("Say")
        phone.page.get_by_role("dialog").last.get_by_role("textbox").first.fill("The tide is turning. " * 9)
        phone.submit()
        phone.sees("The table has heard that")
        phone.become("Alex")
        phone.send("table")
        assert phone.height_of("Mira has the Climb") < 620
