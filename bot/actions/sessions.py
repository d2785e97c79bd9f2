"""Bracketing an evening of play."""

import secrets
from dataclasses import replace

from bot.actions import conditions, story
from bot.actions.turn import Turn, found
from core import seal
from core.records import events
from core.records.campaign import Recap, Story
from core.records.sessions import Session
from core.refusal import Refusal
from core.verify import SessionFile, session_file

_SESSIONS_LOOKED_BACK = 3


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
        first_entry=turn.log(events.SessionMarked("session_started", number)).id,
        first_roll=turn.store.log.last_number() + 1,
        commitment=seal.commitment(secret),
        secret=secret,
    )
    return replace(turn.store.sessions.save(session), secret=None)


def end(turn: Turn) -> Session:
    """With no session running, gives the last one again, in case its recap was lost."""
    turn.require_gm()
    turn.require_whole_table()
    session, log = turn.store.sessions.latest(), turn.store.log
    if not session:
        raise Refusal("No session has been started.", "/gm session start")
    if session.ended_at is None:
        conditions.end_with_the_scene(turn)
        last_entry = turn.log(events.SessionMarked("session_ended", session.number)).id
        session = replace(session, ended_at=turn.now, last_entry=last_entry, last_roll=log.last_number())
        turn.store.sessions.save(session)
        turn.save_party(replace(turn.party, moment_open=turn.party.peril == "once"))
    return session


def recap(turn: Turn, session: Session) -> Recap:
    first, last = session.first_entry, session.last_entry or 0
    return Recap(session, turn.store.log.seconds_between(first, last), story.between(turn, first, last))


def previously(turn: Turn, session: Session) -> Story | None:
    """The story of the last session that had any, and of what the table has done since."""
    earlier: Session | None = session
    for _ in range(_SESSIONS_LOOKED_BACK):
        if not (earlier := earlier and turn.store.sessions.before(earlier.id)):
            break
        if (told := story.between(turn, earlier.first_entry, session.first_entry)).beats:
            return told
    return None


def ended(turn: Turn, session_id: int) -> Session:
    session = turn.store.sessions.get(session_id)
    return found(session if session and session.ended_at is not None else None, "session")


def public_rolls(turn: Turn, session: Session) -> SessionFile:
    return session_file(session, turn.store.log.numbered_between(session.first_roll, session.last_roll or 0))
