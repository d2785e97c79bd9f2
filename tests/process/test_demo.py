import pytest

from tests.support.browser import CHROMIUM, demo_on_a_phone

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


def test_a_tweak_table_in_the_browser():
    with demo_on_a_phone() as phone:
        phone.press("Spend…")
        phone.press("+1 point")
        phone.sees("87% to succeed")
        phone.press("Roll")
        phone.sees("Yet to roll: Tobin")
        phone.send("roll", "climb vs 7 +1 rain")
        phone.sees("4d10 vs 8 (7, +1 rain)")
        phone.send("bag show")
        phone.sees("Marsh reed ×3")
        phone.become("GM")
        phone.sees("The harbour master")
        phone.send("prep review")
        phone.press("Reveal: A wet ledger")
        phone.sees("A wet ledger: everyone")


def test_a_victory_table_in_the_browser():
    with demo_on_a_phone("--system", "victory") as phone:
        phone.sees("Harbour Guard attacks Mira")
        phone.send("odds", "shoot")
        phone.sees("Fumble: 3.1%")
