"""Dice as pictures."""

import io
import re

import pytest
from PIL import Image

from bot import emoji
from bot.cards import drawing, pictures


def shown(card):
    return re.findall(r"<:(\w+):\d+>", card.text)


@pytest.fixture
async def installed(table):
    for picture in pictures.ALL[2:]:
        table.env.backend.create_application_emoji(picture.name)
    for _ in range(2):
        await emoji.install(table.env.bot, pause=0)
    assert len(table.env.backend.application_emojis) == len(pictures.ALL)
    return table


async def test_each_die_is_pictured_as_it_counts(installed):
    roll = await installed.ana("roll", dice="2d10 vs 7", faces=[7, 6, 1])
    assert shown(roll) == ["d10_7_hit", "d10_6_miss", "d20_1_critical"]
    assert "needs **7**" in roll and len(roll.text.splitlines()) <= 4 and len(roll.payloads) == 1
    roll = await installed.ana("roll", dice="4d20 gn 11 vp 8", faces=[8, 11, 12, 19])
    assert shown(roll) == ["d20_8_vp", "d20_11_hit", "d20_12_miss", "d20_19_botch"]


async def test_text_is_for_too_many_dice_and_for_those_who_want_it(installed, tweak):
    assert len(shown(await tweak.ana("roll", dice="30d10"))) == 31
    assert not shown(await tweak.ana("roll", dice="30d20 gn 9", faces=[1, *[5] * 30]))
    await tweak.gm("gm rules", setting="dice", value="text")
    assert not shown(await tweak.ana("roll", dice="climb"))


def test_looks_differ_without_their_colours():
    greys = [
        Image.open(io.BytesIO(drawing.png(pictures.Picture(20, 19, look)))).convert("LA")
        for look in ("hit", "vp", "miss", "botch")
    ]
    looks = {(grey.getchannel("A").tobytes(), grey.getpixel((64, 18))[0] > 128) for grey in greys}
    assert len(looks) == 4
