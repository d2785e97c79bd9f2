"""Commands for whoever hosts the bot. discord.py is imported only by those that need it."""

import asyncio
import sqlite3
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

import click

from bot.hosting import HostingError, backups, file_trouble, health, settings
from bot.hosting.doctor import CHECKS
from bot.store.files import UnusableDatabase
from core.rules import System


@click.command()
def run() -> None:
    """Start the bot, with DISCORD_TOKEN and DATABASE_PATH from the environment or .env."""
    from bot.hosting import service

    service.run(settings.load())


@click.command()
@click.option("--system", type=click.Choice(get_args(System)), default="tweak", show_default=True)
@click.option("--port", type=click.IntRange(1, 65535), help="A free one if left out.")
def demo(system: System, port: int | None) -> None:
    """Play in a simulated Discord in your browser, with no token."""
    if not find_spec("simcord"):
        raise HostingError(
            'The demo is an optional extra; in the project\'s folder, run `pip install ".[demo]"`.'
        )
    from bot import demo

    demo.run(system, port)


@click.command()
@click.argument("destination", required=False, type=click.Path(path_type=Path))
def backup(destination: Path | None) -> None:
    """Copy the database, even while the bot runs. The copy goes in the backups folder unless one is named."""
    click.echo(f"Backed up to {backups.make(settings.load().database_path, destination)}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Check a backup and put it in the database's place. Stop the bot first."""
    database = settings.load().database_path
    kept = backups.restore(database, file)
    click.echo(f"Restored to {database}")
    elsewhere = "There was no database there. If the bot keeps one elsewhere, run this again from its folder."
    click.echo(f"What it replaced is kept as {kept}" if kept else elsewhere)


@click.command()
@click.option("--online", is_flag=True, help="Also ask Discord about the application, changing nothing.")
def doctor(online: bool) -> None:
    """Check the settings, the data folder and the database."""
    loaded = settings.load()
    findings: dict[str, bool] = {}
    for check in CHECKS:
        try:
            findings[check(loaded)] = True
        except (HostingError, UnusableDatabase) as problem:
            findings[str(problem)] = False
        except (OSError, sqlite3.Error) as error:
            findings[file_trouble(error)] = False
    if online:
        from bot.hosting import application

        # The checks above have named any setting that cannot be used.
        with suppress(HostingError):
            findings.update(asyncio.run(application.findings(loaded)))
    for finding, well in findings.items():
        click.echo(f"{'ok  ' if well else 'MEND'}  {finding}")
    raise SystemExit(0 if all(findings.values()) else 1)


@click.command("health")
def check_health() -> None:
    """Fail if the bot has been out of touch with Discord for five minutes."""
    click.echo(f"The bot was connected {health.check(settings.load().database_path)} s ago.")


COMMANDS = (run, demo, backup, restore, doctor, check_health)
