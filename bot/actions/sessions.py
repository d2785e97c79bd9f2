"""Bracketing an evening of play."""

import secrets
from dataclasses import replace

from bot.actions import conditions, story
from bot.actions.turn import Turn, found
from bot.store.log import Viewer
from core import limits, seal
from core.gate import Public
from core.phrases import tr
from core.records import events, kinds
from core.records.log import Entry
from core.records.sessions import Session
from core.records.story import Recap, Stories, Story
from core.refusal import Refusal
from core.verify import SessionFile, session_file

_SESSIONS_LOOKED_BACK = 3


def start(turn: Turn) -> Session:
    turn.require_gm()
    turn.require_whole_table()
    latest = turn.store.sessions.latest()
    if latest and latest.ended_at is None:
        raise Refusal(tr("Session {number} is still running.", number=latest.number), "/gm session end")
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
    """End the session. With no session running, gives the last one again, in case its recap was lost."""
    turn.require_gm()
    turn.require_whole_table()
    session, log = turn.store.sessions.latest(), turn.store.log
    if not session:
        raise Refusal(tr("No session has been started."), "/gm session start")
    if session.ended_at is None:
        conditions.end_with_the_scene(turn, everywhere=True)
        last_entry = turn.log(events.SessionMarked("session_ended", session.number)).id
        session = replace(session, ended_at=turn.now, last_entry=last_entry, last_roll=log.last_number())
        turn.store.sessions.save(session)
        turn.save_party(replace(turn.party, moment_open=turn.party.peril == "once"))
    return session


def recap(turn: Turn, session: Session) -> Recap:
    """A session's recap, in a GM's words if they have rewritten it."""
    if retold := _retold(turn, session):
        return Recap(session, Story(retold=retold))
    return Recap(session, story.between(turn, session.first_entry, session.last_entry or 0))


def _retold(turn: Turn, session: Session) -> str:
    entry = turn.store.log.latest_with("retold", "number", session.number)
    return entry.event.text if entry and isinstance(entry.event, events.Retold) else ""


def seconds_of(turn: Turn, session: Session) -> int:
    return turn.store.log.seconds_between(session.first_entry, session.last_entry or 0)


def to_rewrite(turn: Turn, session_id: int) -> Recap:
    turn.require_gm()
    turn.require_whole_table()
    return recap(turn, ended(turn, session_id))


def rewrite(turn: Turn, session_id: int, text: Public) -> Entry:
    return turn.log(events.Retold("retold", to_rewrite(turn, session_id).session.number, text))


def previously(turn: Turn, session: Session) -> Story | None:
    """The story of the last session that had any, and of what the table has done since."""
    earlier: Session | None = session
    for _ in range(_SESSIONS_LOOKED_BACK):
        if not (earlier := earlier and turn.store.sessions.before(earlier.id)):
            break
        retold = _retold(turn, earlier)
        told = story.between(
            turn, earlier.last_entry or 0 if retold else earlier.first_entry, session.first_entry
        )
        if retold or told.beats:
            return replace(told, retold=retold)
    return None


def ended(turn: Turn, session_id: int) -> Session:
    session = turn.store.sessions.get(session_id)
    return found(session if session and session.ended_at is not None else None)


def public_rolls(turn: Turn, session: Session) -> SessionFile:
    return session_file(session, turn.store.log.numbered_between(session.first_roll, session.last_roll or 0))


def all_stories(turn: Turn) -> Stories:
    """Every session's story with what private groups did, which only a GM's copy may hold."""
    viewer, first = Viewer(in_every_thread=True), 0
    stretches: list[tuple[Session | None, int, int]] = []
    for session in turn.store.sessions.all():
        last = session.last_entry or limits.LARGEST_COUNT
        stretches += [(None, first, session.first_entry), (session, session.first_entry, last)]
        first = last + 1
    stories = []
    for own, start, end in (*stretches, (None, first, limits.LARGEST_COUNT)):
        beats = turn.store.log.between(viewer, start, end, kinds.reaching("recap"), limits.LARGEST_COUNT)
        retold = _retold(turn, own) if own else ""
        told = story.of(turn, (each for each in beats if each.place or not retold))
        if retold or told.beats:
            stories.append((own, replace(told, retold=retold)))
    return stories
