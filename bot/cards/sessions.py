"""The start of a session, and its recap."""

from bot.cards import log, party
from bot.cards.card import Card, File
from bot.cards.markup import dotted, small
from bot.cards.sizes import clipped, first_of
from bot.cards.throws import OUTCOMES
from core.play import Session
from core.reports import Recap
from core.text import counted


def started(session: Session) -> Card:
    lines = [
        f"## Session {session.number} begins",
        "The dice are sealed: every public roll now follows from a secret with this hash.",
        f"`{session.commitment}`",
        small("The secret is revealed when the session ends, and anyone can then check every roll."),
    ]
    return Card(lines, "good")


def recap(report: Recap, rolls: File | None) -> Card:
    session = report.session
    minutes = ((session.ended_at or 0) - session.started_at) // 60
    counts = (
        f"{name} {report.outcomes[key]:,}" for key, (name, _) in OUTCOMES.items() if key in report.outcomes
    )
    criticals = [clipped(log.headline(entry), 150) for entry in report.highlights if entry.roll]
    perils = [clipped(log.headline(entry), 200) for entry in report.highlights if not entry.roll]
    lines = [
        f"## Session {session.number} ends",
        dotted(counted(sum(report.outcomes.values()), "roll"), f"{minutes // 60} h {minutes % 60} min"),
        dotted(*counts),
        *_section("Criticals and fumbles", first_of(criticals, 1200)),
        *_section("Perils and interventions", first_of(perils, 900)),
        *_section("Banks", first_of(party.banks(report.status), 800)),
        party.intervention(report.status.party),
        *_section("Sealed dice", _seal(session, rolls)),
    ]
    return Card(lines, files=[rolls] if rolls else [])


def _section(heading: str, lines: list[str]) -> list[str]:
    return [f"### {heading}", *lines] if lines else []


def _seal(session: Session, rolls: File | None) -> list[str]:
    if not session.secret:
        return ["This session was imported while it ran, without its secret, so its rolls cannot be checked."]
    check = (
        f"Check every roll with `direperil verify {rolls.name.removesuffix('.zip')}`."
        if rolls
        else "To attach the rolls I need **Attach Files** here. Grant it, then `/gm session end` again."
    )
    return [f"Secret: `{session.secret}`", small(f"Hash: `{session.commitment}`"), small(check)]
