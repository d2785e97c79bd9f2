"""Bracketing an evening of play."""

import secrets
from dataclasses import replace

from bot.actions import party
from bot.actions.turn import Turn
from core import seal
from core.play import Session
from core.refusal import Refusal
from core.reports import Recap
from core.throw import CRITICALS
from core.verify import SessionFile, session_file

_RECAP_KINDS = ("peril_on", "peril_once", "intervention_granted", "intervention_spent")
_MOST_HIGHLIGHTS = 200


def start(turn: Turn) -> Session:
    turn.require_gm()
    turn.require_whole_table()
    latest = turn.store.sessions.latest()
    if latest and latest.ended_at is None:
        raise Refusal(f"Session {latest.number} is still running.", "/gm session end")
    number = latest.number + 1 if latest else 1
    secret = secrets.token_hex(32)
    session = Session(
        id=turn.store.sessions.new_id(),
        number=number,
        started_at=turn.now,
        first_entry=turn.log("session_started", text=str(number)).id,
        first_roll=turn.store.log.last_number() + 1,
        commitment=seal.commitment(secret),
        secret=secret,
    )
    return replace(turn.store.sessions.save(session), secret=None)


def end(turn: Turn) -> Recap:
    """With no session running, gives the last one's recap again, in case its message was lost."""
    turn.require_gm()
    turn.require_whole_table()
    session, log = turn.store.sessions.latest(), turn.store.log
    if not session:
        raise Refusal("No session has been started.", "/gm session start")
    if session.ended_at is None:
        last_entry = turn.log("session_ended", text=str(session.number)).id
        session = replace(session, ended_at=turn.now, last_entry=last_entry, last_roll=log.last_number())
        turn.store.sessions.save(session)
    highlights = log.highlights(
        session.first_entry, session.last_entry or 0, _RECAP_KINDS, CRITICALS, _MOST_HIGHLIGHTS
    )
    outcomes = log.outcomes_between(session.first_roll, session.last_roll or 0)
    return Recap(session, outcomes, tuple(highlights), party.status(turn, public=True))


def public_rolls(turn: Turn, session: Session) -> SessionFile:
    return session_file(session, turn.store.log.numbered_between(session.first_roll, session.last_roll or 0))
