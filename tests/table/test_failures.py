import re

import pytest

from bot.actions import entries, suggestions
from bot.cards import rolls as cards
from tests.support.campaign import SECRET


def fail(*_):
    raise KeyError(SECRET)


@pytest.mark.logs_errors
async def test_an_unexpected_error_gets_an_apology_with_a_logged_reference(tweak, monkeypatch, caplog):
    card = await tweak.ana("roll", dice="climb")
    before = tweak.contents()
    monkeypatch.setattr(entries, "report", fail)
    for apology in (await tweak.ana("roll", dice="climb"), await tweak.ana.press(card, "Again")):
        assert apology.private and "Sorry" in apology and "Nothing was changed" in apology
        assert re.search(r"reference (\w+)", apology.text)[1] in caplog.text
        assert SECRET not in apology
    assert tweak.contents() == before
    assert "KeyError" in caplog.text and SECRET not in caplog.text


@pytest.mark.logs_errors
async def test_an_error_after_the_commit_says_that_the_change_stands(tweak, monkeypatch):
    monkeypatch.setattr(cards, "card", fail)
    assert "Your change was saved" in await tweak.ana("roll", dice="climb # qwerty")
    assert "qwerty" in await tweak.ana("party log")


@pytest.mark.logs_errors
async def test_an_error_in_suggestions_is_answered_and_logged(tweak, monkeypatch, caplog):
    monkeypatch.setattr(suggestions, "rolls", fail)
    assert await tweak.ana.typing("roll", "dice", "climb") == {}
    assert "KeyError" in caplog.text


@pytest.mark.parametrize("custom_id", ["no_such_button:1", "again", "again:x", "again:1", f"again:{10**30}"])
async def test_an_unknown_or_mangled_button_is_refused(tweak, custom_id):
    assert (await tweak.ana.send_control(custom_id, await tweak.ana("help"))).refused


async def test_a_command_that_the_bot_no_longer_has_is_refused(tweak):
    tweak.env.bot.tree.remove_command("dice")
    assert "Reloading Discord" in await tweak.ana("dice", dice="d6")


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("roll", {"dice": "\u200b"}, "“dice” cannot be empty"),
        ("roll", {"dice": "31d10"}, "30 dice a pool"),
        ("dice", {"dice": "201d6"}, "200 plain dice"),
        ("bag add", {"item": " \u202e "}, "“item” cannot be empty"),
        ("sheet show", {"who": "<@1>"}, "not a player in this server"),
    ],
)
async def test_bad_input_names_its_cause(tweak, command, options, cause):
    refusal = await tweak.ana(command, **options)
    assert refusal.refused and cause in refusal
