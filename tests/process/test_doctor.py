"""`direperil doctor --online`, and the warnings at a start."""

import pytest

from tests.standin.server import terminal


async def advice(standin, **environment):
    """The lines that ask for a mend. Nothing is changed at Discord, and no login is spent."""
    before = standin.rest.changes, len(standin.gateway.logins)
    status, printed = await terminal(standin, "doctor", "--online", **environment)
    lines = [line for line in printed.splitlines() if line.startswith("MEND")]
    assert status == bool(lines) and (standin.rest.changes, len(standin.gateway.logins)) == before, printed
    return lines


async def test_it_finds_nothing_wrong_and_then_everything(standin):
    await standin.kill(await standin.start())
    assert not await advice(standin)
    rest = standin.rest
    rest.application |= {
        "bot_public": True,
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org/",
        "integration_types_config": {"0": {}, "1": {}},
    }
    rest.commands["old"] = rest.commands.pop("dice") | {"name": "old"}
    rest.commands["gm"]["options"][0]["description"] = "As another version has it"
    rest.permissions.attach_files, rest.logins_left = False, 7
    del rest.emoji[:2]
    expected = (
        *("Public Bot", "Code Grant", "Endpoint URL", "User Install", ": dice, gm, old."),
        *("2 pictures", "“Game night” the bot lacks Attach Files;", "7 more logins"),
    )
    for words, line in zip(expected, await advice(standin), strict=True):
        assert words in line


@pytest.mark.parametrize(("listed", "words"), [("", "/oauth2/authorize"), ("5", "ALLOWED_SERVERS lists")])
async def test_with_no_server_that_may_use_it_it_says_how_to_get_one(standin, listed, words):
    standin.rest.servers *= bool(listed)
    assert words in (await advice(standin, ALLOWED_SERVERS=listed))[-1]
    assert not standin.database.exists()


async def test_a_token_that_is_refused(standin):
    standin.rest.fail("/users/@me", 401)
    (line,) = await advice(standin)
    assert "Discord rejected DISCORD_TOKEN" in line


async def test_a_start_warns_of_the_code_grant_and_the_endpoint(standin):
    standin.rest.application |= {
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org/",
    }
    await standin.start()
    assert (
        "turn off Requires OAuth2 Code Grant" in standin.log and "empty Interactions Endpoint" in standin.log
    )


async def test_the_terminal_prints_a_minus_sign_into_any_pipe(standin):
    status, printed = await terminal(standin, "roll", "2d6-1", PYTHONIOENCODING="cp1252")
    assert status == 0 and "−" in printed
