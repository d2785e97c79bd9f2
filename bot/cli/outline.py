"""How an outline is read, in the terminal."""

import json
from dataclasses import asdict
from typing import BinaryIO, get_args

import click

from bot.cards import outlines
from core import limits
from core.notation import Reader
from core.outline.files import text_of
from core.records.prep import kind_of
from core.rules import System

_KEYS = {
    "scenes": "scene",
    "clues": "clue",
    "npcs": "npc",
    "handouts": "handout",
    "recipes": "recipe",
    "histories": "lore",
    "notes": "note",
    "characters": "character",
    "clocks": "clock",
    "tables": "table",
}


@click.command("outline")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--system", type=click.Choice(get_args(System), case_sensitive=False), help="Either if left out."
)
@click.option("--json", "as_json", is_flag=True, help="Print exact values as JSON.")
def show_outline(file: BinaryIO, system: System | None, as_json: bool) -> None:
    """Show how an outline is read, and its gaps. FILE is Markdown, or - for standard input."""
    # Imported here, so that a running bot does not hold the Markdown library.
    from core.outline.drafts import Destination, draft

    text = text_of(file.read(limits.OUTLINE_MEBIBYTES * limits.MEBIBYTE + 1))
    read = draft(text, Destination(Reader(system)))
    if as_json:
        titles = {
            key: [note.title for note in read.outline.notes if kind_of(note) == kind]
            for key, kind in _KEYS.items()
        }
        rest: dict[str, object] = {
            "title": read.outline.title,
            "gaps": (*read.gaps, *read.advice),
            "advice": read.advice,
            "left_out": read.outline.left_out,
        }
        rest |= {"aliases": read.outline.aliases, "pictures": list(map(asdict, read.outline.pictures))}
        click.echo(
            json.dumps(
                titles | rest | {"passages": read.outline.passages, "to_check": read.outline.texts_to_check}
            )
        )
    else:
        click.echo("\n".join(outlines.terminal_lines(read)))
