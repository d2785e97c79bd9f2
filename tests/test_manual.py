"""The manual is true of the product."""

import re
from pathlib import Path

import click
import pytest

from bot import commands  # noqa: F401 - registers the handlers
from bot.cli import main
from bot.demo.party import scenario
from bot.interaction.registry import COMMANDS, option_name
from core.outline.reading import read_outline
from core.records.prep import Scene
from core.rules import SETTINGS
from core.sheet_text import merge, read_sheet
from tests.support.sheets import sheet_from
from tests.support.terminal import as_json

ROOT = Path(__file__).parents[1]
SHEET = "dex 6, wits 6, shoot 5, climb 4, Lore (Heraldry) 2\nWeapons: Rapier 5d\nRolls: Snipe = shoot -2"


def rows(page):
    lines = (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]


def test_every_slash_command_is_listed_with_its_options():
    def options(handler):
        shown = ((f"`{option_name(each.name)}`", each.default is each.empty) for each in handler.parameters)
        return " ".join(name if required else f"[{name}]" for name, required in shown) or "None"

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


def examples(page, table):
    """What stands in the first column of the table with that heading."""
    heading, found = None, []
    for first, *others in rows(page):
        heading = first if others[0] in ("Means", "Is") else heading
        found += re.findall("`(.+?)`", first) if heading == table else []
    assert len(found) > 8
    return found


@pytest.mark.parametrize(
    ("table", "system"), [("Tweak", "tweak"), ("Victory", "victory"), ("Plain dice", "plain")]
)
def test_every_spelling_on_the_players_page_rolls(table, system):
    at = "victory" if system == "victory" else "tweak"
    for text in examples("players.md", table):
        assert as_json("roll", text, "--system", at, "--sheet", SHEET)["system"] == system


def test_every_line_on_the_sheets_page_is_read():
    sheet = sheet_from("dex 6, shoot 5, Vitality 10")
    for line in examples("sheets.md", "Line"):
        edit = read_sheet(line.replace("⇥", "\t"), sheet)
        assert not edit.skipped and not merge(sheet, edit, "victory").doubts, line


def test_every_roll_in_the_prose_rolls():
    pages = "".join(
        page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    )
    typed = re.findall(
        r"`/(?:gm )?(?:roll|call) (?:dice|check):([^`]+)`|`/roll (\d[^`]+)`|direperil roll \"(.+?)\"", pages
    )
    assert len(typed) > 4
    for text in map("".join, typed):
        assert text == "tweak" or as_json("roll", text, "--sheet", SHEET)["faces"]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_gms_page_shows_the_demos_scenario():
    assert scenario("tweak").decode() in (ROOT / "docs/gm.md").read_text(encoding="utf-8")


def test_every_line_on_the_outlines_page_is_read():
    for line in examples("outlines.md", "Line"):
        scene, *others = (outline := read_outline(f"## Dock\n{line}")).notes
        assert not (scene.text or outline.doubts) and (
            others or scene != Scene(id=1, kind="scene", title="Dock")
        )


def test_no_cell_of_the_commands_page_is_empty():
    assert [row for row in rows("commands.md") if not all(row)] == []
