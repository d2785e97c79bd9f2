"""The start of a session, and its recap."""

from bot.cards import log, party
from bot.cards.card import Button, Card, File, control_id
from bot.cards.markup import dotted, escape, small
from bot.cards.sizes import clipped, first_of
from bot.cards.systems.wording import OUTCOMES
from core.records.recaps import Recap
from core.records.sessions import Session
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
    session, then, minutes = report.session, report.status.party, report.seconds // 60
    kinds = {key: name for key, (name, _) in OUTCOMES.items()} | {"damage": "Damage", "plain": "Plain dice"}
    counts = (f"{name} {report.counts[key]:,}" for key, name in kinds.items() if key in report.counts)
    lines = [
        f"## Session {session.number} ends",
        *first_of([clipped(log.headline(entry, report.around), 200) for entry in report.highlights], 2200),
        dotted("☠️ **Dire Peril goes on**", escape(then.peril_reason)) if then.peril == "on" else "",
        *_section("Banks", first_of(party.banks(report.status), 800)),
        party.intervention(then),
        small(
            dotted(
                counted(sum(report.counts.values()), "roll"), f"{minutes // 60} h {minutes % 60} min", *counts
            )
        ),
        small(_without_a_file(session) if not rolls else ""),
    ]
    rows = [[Button("Check the dice", control_id("session_seal", session.id))]] if session.secret else []
    return Card(lines, rows=rows, files=[rolls] if rolls else [])


def _section(heading: str, lines: list[str]) -> list[str]:
    return [f"### {heading}", *lines] if lines else []


def _without_a_file(session: Session) -> str:
    if not session.secret:
        return "This session was imported while it ran, without its secret, so its rolls cannot be checked."
    return "To attach the rolls I need **Attach Files** here. Grant it, then `/gm session end` again."


def seal(session: Session) -> Card:
    lines = [
        f"## Session {session.number}'s sealed dice",
        f"Secret: `{session.secret}`",
        f"Hash: `{session.commitment}`",
        f"Check every roll with `direperil verify session-{session.number}.json`, on the recap's file.",
    ]
    return Card(lines)
