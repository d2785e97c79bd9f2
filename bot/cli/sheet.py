"""How a sheet is read, in the terminal."""

import json
from dataclasses import asdict
from typing import BinaryIO, get_args

import click

from bot.cards import sheets
from core import limits
from core.games import game_of
from core.rules import System
from core.sheet import TRACKS, Sheet, Trait, known_attribute
from core.sheet_text import merge, read_sheet, text_of, wealth
from core.sheet_text.writing import effect_of, roll_of


@click.command("sheet")
@click.argument("file", type=click.File("rb"))
@click.option("--name", default="", help="The character, in a table of several.")
@click.option(
    "--system", type=click.Choice(get_args(System), case_sensitive=False), help="Victory if left out."
)
@click.option("--json", "as_json", is_flag=True, help="Print exact values as JSON.")
def show_sheet(file: BinaryIO, name: str, system: System | None, as_json: bool) -> None:
    """Show how a sheet is read. FILE is text, Markdown, CSV or TSV, or - for standard input."""
    edit = read_sheet(text_of(file.read(limits.SHEET_LENGTH + 1)), name=name)
    merged = merge(Sheet(), edit, system)
    if as_json:
        rest = {
            "experience": edit.experience,
            "money": wealth.money_in(merged.sheet.notes),
            "doubts": list(map(asdict, merged.doubts)),
        }
        click.echo(json.dumps(_data(merged.sheet, system) | rest))
    else:
        click.echo("\n".join(sheets.terminal_lines(edit, merged, system or "victory")))


def from_option(text: str, system: System | None) -> Sheet:
    """Doubtful lines are named, and cost nothing else."""
    edit = read_sheet(text)
    merged = merge(Sheet(), edit, system) if edit.traits or edit.rest.weapons or edit.rest.rolls else None
    for doubt in (merged or edit).doubts:
        click.echo(f"Not read: “{doubt.line}”: {doubt.cause}", err=True)
    return merged.sheet if merged else edit.rest


def _data(sheet: Sheet, system: System | None) -> dict[str, object]:
    has_tracks = game_of(system).has_tracks
    return {
        "traits": {
            (has_tracks and known_attribute(trait.name)) or trait.name: trait.value
            for trait in sheet.traits
            if not has_tracks or trait.key not in TRACKS
        },
        "vitality": _track(sheet.vitality) if has_tracks else None,
        "wyrd": _track(sheet.wyrd) if has_tracks else None,
        "weapons": {
            each.name: {"skill": each.skill, "dice": each.dice, "goal": each.goal} for each in sheet.weapons
        },
        "armour": sheet.armour and sheet.armour.dice,
        "shield": sheet.shield and {name: getattr(sheet.shield, name) for name in ("least", "most", "hits")},
        "modifiers": list(map(asdict, sheet.boons)),
        "rolls": {each.name: each.text for each in sheet.rolls if not each.is_ability},
        "abilities": {
            each.name: {"roll": roll_of(each), "effect": effect_of(each.effect) if each.effect else ""}
            for each in sheet.abilities
        },
        "notes": sheet.notes,
    }


def _track(track: Trait | None) -> dict[str, int] | None:
    return {"left": track.left, "most": track.value} if track else None
