"""The `direperil` command."""

import io
import sqlite3
import sys
from typing import cast

import click

from bot.cli import dice, operator, outline, sheet, verify
from bot.hosting import HostingError, file_trouble
from bot.store.files import UnusableDatabase
from core.refusal import Refusal


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(2)
        except (HostingError, UnusableDatabase) as error:
            click.echo(str(error), err=True)
        except BrokenPipeError:
            raise
        except (OSError, sqlite3.Error) as error:
            click.echo(file_trouble(error), err=True)
        raise SystemExit(1)


@click.group(
    cls=_Commands,
    commands=[*dice.COMMANDS, sheet.show_sheet, outline.show_outline, verify.verify_file, *operator.COMMANDS],
)
@click.version_option(package_name="direperil")
def main() -> None:
    """Dire Peril: a Discord bot for online role-playing tables."""
    # A pipe on Windows would be in an older encoding, which has no minus sign.
    for stream in (sys.stdout, sys.stderr):
        cast(io.TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="backslashreplace")
