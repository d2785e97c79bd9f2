"""The `direperil` command, run in this process."""

import json

from click.testing import CliRunner

from bot.cli import main


def direperil(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def as_json(*arguments, stdin=None):
    result = direperil(*arguments, "--json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)
