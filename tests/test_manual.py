"""The manual is true of the product."""

import re
from pathlib import Path

import click
import pytest

from bot import commands  # noqa: F401 - registers the handlers
from bot.cli import main
from bot.interaction.registry import COMMANDS, option_name
from core.rules import SETTINGS
from tests.support.terminal import as_json

ROOT = Path(__file__).parents[1]


def rows(page):
    lines = (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]


def test_every_slash_command_is_listed_with_its_options():
    def options(handler):
        shown = ((f"`{option_name(each.name)}`", each.default is each.empty) for each in handler.parameters)
        return " ".join(name if required else f"[{name}]" for name, required in shown)

    listed = {row[0]: row[1] for row in rows("commands.md") if row[0].startswith("`/")}
    assert listed == {f"`/{name}`": options(handler) for name, handler in COMMANDS.items()}


def test_every_terminal_command_is_listed_with_its_flags():
    listed = {row[0]: row[1] for row in rows("commands.md") if row[0].startswith("`direperil")}
    assert listed.keys() == {f"`direperil {name}`" for name in main.commands}
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    flags = (
        each
        for command in main.commands.values()
        for each in command.params
        if isinstance(each, click.Option)
    )
    assert all(f"`{flag.opts[0]}" in page for flag in flags)


def test_every_setting_is_listed():
    assert [row[0] for row in rows("rules.md") if row[0].startswith("`")] == [
        f"`{each.name}`" for each in SETTINGS
    ]


def test_every_spelling_on_the_players_page_rolls():
    system, tried = None, 0
    for first, *_ in rows("players.md"):
        system = first.lower() if first in ("Tweak", "Victory") else system
        for text in re.findall("`(.+?)`", first):
            assert (
                as_json("roll", text, "--system", system, "--sheet", "dex 6, wits 6, shoot 5, climb 4")[
                    "system"
                ]
                == system
            )
            tried += 1
    assert tried > 25


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
