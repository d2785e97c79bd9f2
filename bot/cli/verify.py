"""Checking a session's sealed dice."""

from pathlib import Path

import click

from bot.cards import arithmetic, throws
from bot.cards.markup import PLAIN, dotted
from core.text import counted, one_line
from core.verify import SessionFile, verify


@click.command("verify")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--hash", "published", metavar="HASH", help="The hash that was posted when the session began.")
@click.option("--list", "listing", is_flag=True, help="Print every roll, to compare with its card.")
def verify_file(file: Path, published: str | None, listing: bool) -> None:
    """Check a session's rolls against its secret."""
    session = SessionFile.read(file.read_bytes())
    verdict = verify(session, published)
    for finding in (*verdict.problems, *(f"Unsealed: {roll}" for roll in verdict.unsealed)):
        click.echo(one_line(finding))
    if verdict.problems:
        click.echo(f"NOT VERIFIED: {counted(len(verdict.problems), 'problem')}.")
        raise SystemExit(1)
    for roll in session.rolls if listing else ():
        shown = (
            arithmetic.in_short(roll.throw.roll),
            throws.faces(roll.throw, PLAIN),
            throws.verdict(roll.throw),
        )
        click.echo(dotted(str(roll.number), one_line(roll.name), *shown))
    numbers = f", among rolls {session.first_roll} to {session.last_roll}" if session.rolls else ""
    click.echo(f"Verified {counted(verdict.verified, 'sealed roll')}{numbers}.")
    if not published:
        click.echo(f"Check that the hash posted when session {session.session} began is {session.commitment}")
    click.echo("Only the channel can show that these are the rolls that were played; --list prints them.")
