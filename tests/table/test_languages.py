"""A party plays in its own language, and what it stores has none."""

import re

import pytest

from bot import languages
from core.games import GAMES
from core.phrases import tr
from tests.support import discord_limits
from tests.support.long_language import LongLanguage
from tests.support.scenario import imported, running, sent, whole_scene
from tests.support.table import set_everyones_locale
from tests.table import test_evenings as evenings
from tests.table import test_three_evenings as campaign
from tests.table.test_three_evenings import typed  # noqa: F401


async def in_german(table):
    assert not (await table.gm("gm rules", setting="language", value="de")).refused


async def test_a_party_is_english_until_its_gm_changes_that(tweak, monkeypatch):
    set_everyones_locale("de", monkeypatch)
    assert "Success" in await tweak.ana("roll", dice="climb", faces=[9, 9, 9, 9, 8])
    await in_german(tweak)
    set_everyones_locale("en-US", monkeypatch)
    assert "Mira · Climb · Erfolg" in await tweak.ana("roll", dice="climb", faces=[9, 9, 9, 9, 8])
    log = await tweak.ana("party log")
    assert log.text.count("Erfolg") == 2 and "Deutsch" in log and "language" not in log
    await tweak.gm("gm rules", setting="language", value="en")
    assert "Success" in await tweak.ana("party log")


async def test_with_no_party_each_person_has_their_own_language(table, monkeypatch):
    set_everyones_locale("de", monkeypatch)
    assert "Erfolg" in await table.ana("roll", dice="1d10", faces=[9, 8])
    asked = await table.gm.press(await table.gm("table"), "Gruppe gründen…")
    *_, offered = (part for part in discord_limits.components_in(asked.form) if part["type"] == 3)
    assert [each["label"] for each in offered["options"]] == ["Deutsch", "English"]
    set_everyones_locale("ja", monkeypatch)
    assert "Success" in await table.ana("roll", dice="1d10", faces=[9, 8])
    system = next(part for part in discord_limits.components_in(asked.form) if part["type"] == 3)
    await table.gm.submit(asked, name="Eulen", system=system["options"][0]["label"])
    assert "Charakter" in " ".join((await table.ana("table")).buttons)


async def test_an_old_card_is_redrawn_and_a_worker_answers_in_the_partys_language(tweak):
    (check,) = (await tweak.gm("gm call", check="climb")).in_public
    await in_german(tweak)
    await tweak.restart()
    await tweak.ana.press(check, "Roll", faces=[9, 9, 9, 9, 8])
    assert "Mira: Erfolg" in check
    await tweak.gm("gm void")
    await tweak.catch_up()
    assert "~~Mira: Erfolg~~ · Wurf Nr. 1 · zurückgenommen" in check
    answer = await tweak.gm("prep import", file=("a.md", b"## Tor\n> Es regnet.\n- Foes: Unhold"))
    assert "„Unhold“" in answer and "no sheet" not in answer


async def test_markers_are_stored_in_english_and_typed_either_way(tweak):
    await in_german(tweak)
    await tweak.gm("bag add", item="Seil (damaged)", who="The stash")
    await tweak.gm("bag add", item="Seil (beschädigt), 3 Silber", who="Das Lager")
    assert tweak.query("SELECT name, quantity FROM items ORDER BY id") == [
        ("Seil (damaged)", 2),
        ("Silber", 3),
    ]
    stash = await tweak.gm("bag show", who="Das Lager")
    assert "Seil (beschädigt)" in stash and "stash" not in stash.text
    assert "Mira" in (given := await tweak.gm("gm bonus", who="Alle", experience=2)) and "Tobin" in given


@pytest.mark.parametrize("code", languages.CODES[1:])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
async def test_a_translated_ready_made_character_has_the_same_numbers(table, game, code):
    async def made(language):
        channel, numbers = table.new_channel(), []
        gm = table.gm.at(channel)
        await gm("party start", name="Eulen", system=game.name)
        await gm("gm rules", setting="language", value=language)
        for number in range(len(game.ready_made)):
            player = table.join(f"Player {number}").at(channel)
            panel = await player("table")
            offer = await player.press(panel, languages.speaking(language, lambda: tr("Make a character")))
            title = languages.speaking(language, lambda at=number: game.ready_made[at].translated.title)
            await player.submit(await player.press(offer, title), name=f"Held {number}")
            shown = (await player("sheet show")).text + (await player("bag show")).text
            numbers.append(sorted(re.findall(r"\d+", shown)))
        return numbers

    assert await made(code) == await made("en")


async def test_descriptions_are_translated_and_names_are_not(table):
    tree = table.env.bot.tree
    commands = [await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()]

    def nodes(node):
        yield node
        for option in node.get("options", ()):
            yield from nodes(option)

    described = [node for each in commands for node in nodes(each) if node.get("description")]
    german = [node.get("description_localizations", {}).get("de", "") for node in described]
    assert max(map(discord_limits.units, german)) <= 100 and sum(map(bool, german)) > 0.8 * len(described)
    assert not any(node.get("name_localizations") for node in described)


def stays_english(system):
    """The names of victory's traits, and the sheets that the made-up language leaves alone."""
    game = next(each for each in GAMES if each.name == system)
    sheets = " ".join(each.sheet + each.knacks for each in game.ready_made)
    return set(re.findall("[a-z]+", f"{sheets} vitality".lower()))


@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_an_evening_in_a_longer_language(table, monkeypatch, system):
    language, table.sends_what_is_held_back = LongLanguage(monkeypatch), True
    await getattr(evenings, f"test_an_evening_of_{system}")(table, None, monkeypatch)
    assert not language.english_left(but=stays_english("victory") if system == "victory" else ())


@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_three_evenings_in_a_longer_language(table, typed, monkeypatch, system):  # noqa: F811
    language = LongLanguage(monkeypatch)
    await campaign.test_three_evenings(table, None, typed, system)
    assert not language.english_left(but=stays_english(system))


@pytest.mark.parametrize(
    "secret",
    [
        "### Nur für die SL\n> Der Abt ist xyzzy.",
        "> Der Hof ist leer. Die SL weiß von xyzzy.",
        "### Meisterinformationen\n> Der Abt ist xyzzy.",
        "> Der Hof ist leer. Spielleiter: xyzzy",
        "### Infos für die SL\n> Der Abt ist xyzzy.",
        "### Nicht vorlesen\n> Der Abt ist xyzzy.",
        "> „Geht!“ Geheim – er ist xyzzy.",
        "> Es regnet. Nur für den Meister – er ist xyzzy.",
    ],
)
async def test_a_secret_marked_in_german_is_not_sent_at_one_press(tweak, secret):
    await imported(tweak.gm, f"## Hof\n> Es ist kalt.\n\n{secret}")
    for name in await tweak.gm.typing("prep run", "scene"):
        scene = await whole_scene(tweak.gm, scene=name)
        for label in (each for each in scene.buttons if "Read aloud" in each):
            assert "xyzzy" not in str((await tweak.gm.press(scene, label)).in_public)
    assert "xyzzy" in str(tweak.query("SELECT * FROM notes"))


async def test_german_prose_is_not_taken_for_a_mark(tweak):
    prose = "Ihr seht Bücher, Karten, Notizen – alles alt, geheim – und voller Staub."
    assert prose in await sent(tweak.gm, await running(tweak, f"## Hof\n> {prose}"), "Read aloud")


async def test_what_german_players_type_is_not_misread(tweak):
    await in_german(tweak)
    gm, ana = tweak.gm, tweak.ana
    assert (refusal := await ana("roll", dice="climb gegen 7")).refused and "climb vs 7" in refusal
    assert "5d10" in await ana("roll", dice="climb +1w") and "5d10" in await ana(
        "roll", dice="climb +1 Würfel"
    )
    await ana("bag add", item="„Der alte Säbel, rostig“, 1.200 Silber")
    bag = await ana("bag show")
    assert "**Der alte Säbel, rostig**" in bag and "1200 Silber" in bag
    assert re.search(r"\d,\d%", (await ana("odds", dice="climb")).text)
    await ana("sheet set", traits="Klettern 2, Schießen 2")
    await gm("gm condition add", who="Mira", name="Benommen", skills="alles außer Klettern")
    await gm("gm condition add", who="Mira", name="Zittrig", skills="Kampf")
    assert "gegen 6" in await ana("roll", dice="Klettern") and "gegen 8" in await ana("roll", dice="Schießen")
    assert not (await gm("gm condition clear", who="Mira", name="alle")).buttons.count("Alle")
    assert "gegen 6" in await ana("roll", dice="Schießen")


async def test_german_arms_and_grades(victory):
    await in_german(victory)
    assert "Gewehr 6d (Shoot)" in await victory.ana("sheet set", traits="Weapons: Gewehr 6d")
    assert (await victory.gm("fight", foes="2 Wachen Fußvolk und 1 Ork Elite")).refused
    await victory.gm("fight", foes="2 Schläger Fußvolk")
    board = await victory.ana("fight")
    assert "Schläger 2" in board and "Fußvolk" not in board
