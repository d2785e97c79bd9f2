"""The `direperil` command, run in this process."""

import json

from click.testing import CliRunner

from bot.cli import main


def direperil(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def as_json(*arguments):
    result = direperil(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)
