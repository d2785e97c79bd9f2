"""A practice roll leaves the bank alone, however well it goes."""

import pytest

CRITICAL = [9, 9, 9, 9, 20]


@pytest.mark.parametrize("options", [{"dice": "climb practice"}, {"dice": "climb", "private": True}])
async def test_practice_earns_nothing_even_when_repeated(tweak, options):
    card = await tweak.ana("roll", faces=CRITICAL, **options)
    for each in (card, await tweak.ana.press(card, "Again", faces=CRITICAL)):
        assert "Critical success" in each and "practice" in each
        assert "earn" not in each.text.lower() and "Bank" not in each
    assert "Bank: 0 dice · 0 points" in await tweak.ana("sheet show")
    assert "Bank: 1 die · 2 points" in await tweak.ana("roll", dice="climb", faces=CRITICAL)


async def test_a_called_practice_earns_nothing(tweak):
    call = await tweak.gm("gm call", check="climb practice")
    assert "Mira: Critical success" in await tweak.ana.press(call, "Roll", faces=CRITICAL)
    assert "Bank: 0 dice · 0 points" in await tweak.ana("sheet show")
