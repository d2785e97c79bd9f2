"""The manual is true of the product."""

import contextlib
import re
import shlex

import click
import pytest

from bot import commands  # noqa: F401 - registers the handlers
from bot.cli import main
from bot.interaction.registry import COMMANDS, option_name
from core.outline.reading import read_outline
from core.records.prep import Scene
from core.rules import SETTINGS
from core.sheet_text import merge, read_sheet
from core.sheet_text.item_stats import with_stats
from tests.support.manual import PAGES, ROOT, blocks
from tests.support.sheets import sheet_from
from tests.support.terminal import as_json, direperil

_RUNS_ANYWHERE = re.compile(r"(echo .+ \| )?direperil ")
SHEET = (
    "dex 6, wits 6, shoot 5, climb 4, Wyrd 3, Lore (Heraldry) 2\nWeapons: Rapier 5d\nRolls: Snipe = shoot -2"
)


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


def examples(page, table, least=9):
    """What stands in the first column of the table with that heading."""
    heading, found = None, []
    for first, *others in rows(page):
        heading = first if others[0] in ("Means", "Is") else heading
        found += re.findall("`(.+?)`", first) if heading == table else []
    assert len(found) >= least
    return found


@pytest.mark.parametrize(
    ("table", "system"), [("Tweak", "tweak"), ("Victory", "victory"), ("Plain dice", "plain")]
)
def test_every_spelling_on_the_rolls_page_rolls(table, system):
    at = "victory" if system == "victory" else "tweak"
    for text in examples("rolls.md", table):
        assert as_json("roll", text, "--system", at, "--sheet", SHEET)["system"] == system


def test_every_line_on_the_sheets_page_is_read():
    sheet = sheet_from("dex 6, shoot 5, Vitality 10")
    for line in examples("sheets.md", "Line"):
        edit = read_sheet(line.replace("⇥", "\t"), sheet)
        assert not edit.skipped and not merge(sheet, edit, "victory").doubts, line


def test_every_roll_in_the_prose_rolls():
    pages = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    typed = re.findall(
        r"`/(?:gm )?(?:roll|call) (?:dice|check):([^`]+?)(?: [a-z]+:[^`]+)?`"
        r"|`/roll (\d[^`]+)`|direperil roll \"(.+?)\"",
        pages,
    )
    assert len(typed) > 4
    for text in map("".join, typed):
        assert text == "tweak" or as_json("roll", text, "--sheet", f"{SHEET}\njump 3, sneak 2")["faces"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8")):
        headings = re.findall("^#+ (.+)", (page.parent / (target or page.name)).read_text("utf-8"), re.M)
        assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]


@pytest.mark.parametrize(
    "line", [line for block in blocks("sh") for line in block.splitlines() if _RUNS_ANYWHERE.match(line)]
)
def test_a_terminal_example_runs(line):
    piped, _, command = line.rpartition(" | ")
    with contextlib.chdir(ROOT):
        result = direperil(*shlex.split(command)[1:], stdin=shlex.split(piped)[1] if piped else None)
    assert result.exit_code == 0 and result.stdout and not result.stderr


def test_the_outlines_page_has_an_example_of_each_kind():
    (outline,) = blocks("markdown", "docs/outlines.md")
    read = as_json("outline", "-", stdin=outline)
    assert all(read[key] for key in ("npcs", "handouts", "tables", "characters", "histories", "recipes"))
    assert read["pictures"] and read["aliases"] and not read["left_out"]


def test_every_item_on_the_bags_page_does_something():
    for text in examples("bags.md", "Item", least=5):
        assert with_stats(text)[0] == text.split()[0]


@pytest.mark.parametrize("page", ["players", "gm", "fights", "bags", "sheets", "outlines", "rolls"])
def test_a_page_names_real_buttons_and_none_of_the_codes_own_terms(page):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    source = "".join(each.read_text(encoding="utf-8") for each in ROOT.glob("bot/**/*.py"))
    assert [label for label in re.findall(r"\*\*([^*]+…)\*\*", text) if label not in source] == []
    assert not re.search(r"\b(subject|cue|lot|boon|strain|hoard|volley)s?\b", text, re.I)


def test_every_line_on_the_outlines_page_is_read():
    for line in examples("outlines.md", "Line"):
        scene, *others = (outline := read_outline(f"## Dock\n{line}")).notes
        assert not (scene.text or outline.doubts) and (
            others or scene != Scene(id=1, kind="scene", title="Dock")
        )


def test_no_cell_of_the_commands_page_is_empty():
    assert [row for row in rows("commands.md") if not all(row)] == []
