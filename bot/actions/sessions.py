"""Bracketing an evening of play."""

import secrets
from dataclasses import asdict, replace

from bot.actions import history, party
from bot.actions.turn import Turn, found
from core import seal
from core.bank import Bank, Change
from core.records import events
from core.records.moves import Retirement
from core.records.party import CharacterReport, Party, Status
from core.records.recaps import Recap
from core.records.sessions import Session
from core.refusal import Refusal
from core.rules import Rules
from core.throw import CRITICALS
from core.verify import SessionFile, session_file

_RECAP_KINDS = (
    *events.PERILS,
    "intervention_granted",
    "intervention_spent",
    "note_revealed",
    "retired",
)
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
        last_entry = turn.log(events.SessionMarked("session_ended", session.number)).id
        session = replace(session, ended_at=turn.now, last_entry=last_entry, last_roll=log.last_number())
        turn.store.sessions.save(session)
    return session


def recap(turn: Turn, session: Session) -> Recap:
    log, first, last = turn.store.log, session.first_entry, session.last_entry or 0
    highlights = log.highlights(first, last, _RECAP_KINDS, CRITICALS, _MOST_HIGHLIGHTS)
    return Recap(
        session,
        log.seconds_between(first, last),
        log.counts_between(session.first_roll, session.last_roll or 0),
        tuple(highlights),
        history.around(turn, highlights),
        _status_at(turn, last),
    )


def ended(turn: Turn, session_id: int) -> Session:
    session = turn.store.sessions.get(session_id)
    return found(session if session and session.ended_at is not None else None, "session")


def _status_at(turn: Turn, entry_id: int) -> Status:
    """The party as it stood at an entry, by winding the log back."""
    log = turn.store.log
    characters = {each.id: each for each in turn.store.characters.all() if not each.is_npc}
    for entry in log.moving_since(entry_id):
        if isinstance(entry.event, events.Renamed) and entry.character_id in characters:
            characters[entry.character_id] = replace(characters[entry.character_id], name=entry.event.was)
        for move in entry.changes:
            if isinstance(move, Change) and (now := characters.get(move.character_id)):
                characters[now.id] = replace(now, **asdict(now.bank - move.amount))
            elif isinstance(move, Retirement) and (now := characters.get(move.character_id)):
                characters[now.id] = replace(now, retired=not move.retired)
    then = _party_at(turn, entry_id)
    there = [
        each
        for each in characters.values()
        if (each.bank or log.knows_of(each.id, entry_id)) and party.plays(then, each)
    ]
    pooled = sum((each.bank for each in there), Bank()) if then.rules.bank == "shared" else None
    reports = tuple(CharacterReport(each, each.bank, None) for each in there if not each.retired)
    return Status(then, reports, pooled, None, (), death_is_possible=True)


def _party_at(turn: Turn, entry_id: int) -> Party:
    def latest(*kinds: str, setting: str | None = None) -> events.Event | None:
        entry = turn.store.log.latest_of(kinds, entry_id, setting)
        return entry.event if entry else None

    started, bank, declared = (
        latest("started"),
        latest("rules", setting="bank"),
        latest(*events.PERILS),
    )
    point = latest("intervention_granted", "intervention_removed", "intervention_spent")
    running = declared if isinstance(declared, events.Declared) and declared.kind == "peril_on" else None
    return replace(
        turn.party,
        system=started.system if isinstance(started, events.Started) else turn.party.system,
        rules=Rules(
            bank="shared" if isinstance(bank, events.RuleSet) and bank.value == "shared" else "personal"
        ),
        intervention=point is not None and point.kind == "intervention_granted",
        peril="on" if running else "off",
        peril_reason=running.reason if running else "",
    )


def public_rolls(turn: Turn, session: Session) -> SessionFile:
    return session_file(session, turn.store.log.numbered_between(session.first_roll, session.last_roll or 0))
