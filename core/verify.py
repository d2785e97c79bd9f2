"""A session's public rolls as a file, and checking that file against its secret."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from core import seal
from core.limits import Count, OptionalName
from core.phrases import english
from core.records.documents import Document
from core.records.log import Entry, Seen
from core.records.sessions import Digest, Session
from core.refusal import Refusal
from core.seal import Draw
from core.throw import Throw, check_faces, replay
from core.victory import VictoryRoll, offers_effect


@dataclass(frozen=True, slots=True, kw_only=True)
class SessionRoll:
    number: Count
    name: OptionalName
    outcome: OptionalName
    sealed: bool
    draws: tuple[Draw, ...]
    throw: Throw
    voided: bool = False
    # Thrown in secret, from the operating system, and shown later.
    revealed: bool = False


class SessionFile(Document):
    FORMAT = "direperil-session"
    NEWEST = 4
    WHAT = english("That file is not a session's rolls from /gm session end.")

    session: Count
    commitment: Digest
    secret: Digest
    first_roll: Count
    last_roll: Count
    rolls: tuple[SessionRoll, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    problems: tuple[str, ...]
    # Rolls that the secret says nothing about, in whole or in part.
    unsealed: tuple[str, ...]
    verified: int


def session_file(session: Session, entries: Iterable[Entry]) -> SessionFile:
    rolls = (
        SessionRoll(
            number=entry.number or 0,
            name=entry.name,
            outcome=entry.outcome,
            sealed=bool(entry.logged.draws),
            draws=entry.logged.draws,
            throw=entry.throw,
            voided=entry.voided,
            revealed=entry.logged.revealed,
        )
        for entry in map(Seen.of, entries)
    )
    return SessionFile(
        format=SessionFile.FORMAT,
        version=SessionFile.NEWEST,
        session=session.number,
        commitment=session.commitment,
        secret=session.secret or "",
        first_roll=session.first_roll,
        last_roll=session.last_roll or 0,
        rolls=tuple(rolls),
    )


def verify(file: SessionFile, published: str | None = None) -> Verdict:
    problems = [*_numbering_problems(file), *_place_problems(file)]
    if seal.commitment(file.secret) != file.commitment:
        problems.insert(0, "The secret does not match the hash in the file.")
    if published is not None and "".join(published.lower().split()) != file.commitment:
        problems.insert(0, "The hash in the file is not the one that was published.")
    unsealed, verified = [], 0
    used: set[tuple[str, int]] = set()
    for roll in file.rolls:
        title = f"Roll {roll.number} ({roll.name})"
        sources = [(draw.interaction, draw.place) for draw in roll.draws]
        problem = "its dice are another roll's" if used.intersection(sources) else _problem(roll, file.secret)
        used.update(sources)
        if problem:
            problems.append(f"{title}: {problem}.")
        elif not roll.draws:
            unsealed.append(f"{title}: marked as a secret roll that was revealed later.")
        elif _added_later(roll):
            unsealed.append(f"{title}: its added dice were thrown after the session ended.")
        else:
            verified += 1
    return Verdict(tuple(problems), tuple(unsealed), verified)


def _numbering_problems(file: SessionFile) -> Iterator[str]:
    within = []
    for roll in file.rolls:
        if file.first_roll <= roll.number <= file.last_roll:
            within.append(roll.number)
        else:
            yield f"Roll {roll.number} lies outside the session."
    for before, after in pairwise([file.first_roll - 1, *sorted(within), file.last_roll + 1]):
        if after == before:
            yield f"Roll {after} is there twice."
        elif after == before + 2:
            yield f"Roll {before + 1} is missing."
        elif after > before + 2:
            yield f"Rolls {before + 1} to {after - 1} are missing."


def _place_problems(file: SessionFile) -> Iterator[str]:
    """A free choice of place would be a free choice of faces."""
    places = {(draw.interaction, draw.place) for roll in file.rolls for draw in roll.draws}
    for roll in file.rolls:
        if any(draw.place and (draw.interaction, draw.place - 1) not in places for draw in roll.draws):
            yield f"Roll {roll.number} ({roll.name}): the roll before it in its interaction is missing."


def _draws_fit(roll: SessionRoll) -> bool:
    counts, thrown = [draw.count for draw in roll.draws], roll.throw
    if isinstance(thrown.roll, VictoryRoll) and offers_effect(thrown.roll, thrown.faces, thrown.rules):
        first = thrown.roll.dice
        return counts in ([first], [first, len(thrown.faces) - first], [len(thrown.faces)])
    return counts == [len(thrown.faces)]


def _added_later(roll: SessionRoll) -> bool:
    """The session ended while the roll's 1s were waiting."""
    return sum(draw.count for draw in roll.draws) < len(roll.throw.faces)


def _problem(roll: SessionRoll, secret: str) -> str | None:
    if roll.sealed != bool(roll.draws) or roll.sealed == roll.revealed:
        return "a public roll is sealed, unless it was thrown in secret and revealed later"
    if roll.draws and not _draws_fit(roll):
        return "its faces were changed: they are not as many as the dice drawn"
    try:
        if roll.draws:
            claimed = roll.throw
            if _added_later(roll):
                claimed = replace(claimed, faces=claimed.faces[: roll.draws[0].count], waiting=True)
            faces = replay(claimed, seal.redraw(secret, roll.draws)).faces
            if faces != claimed.faces:
                return f"its faces were changed: the secret gives {list(faces)}, not {list(claimed.faces)}"
        check_faces(roll.throw)
    except Refusal:
        return "its faces were changed: they do not fit its dice"
    if roll.throw.outcome != roll.outcome:
        return f"its outcome was changed: its faces give {roll.throw.outcome}, not {roll.outcome}"
    return None
