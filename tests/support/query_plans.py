"""Reads the plan of every query that the bot makes in any test at a table."""

import re
import sqlite3
import sys

# These have no limit, so going through one party's rows is as bad as going through the table.
_GROWING = "log|calls|contests|fights|blows|plans|sessions"
_WHOLE_PARTY = re.compile(rf"SEARCH (?:{_GROWING}) .*\(party_id=\?\)$")
_UNFILTERED = re.compile(
    r"party_id = \? AND true|DELETE .* IN \(SELECT id FROM \w+ WHERE party_id = \? LIMIT"
)
_NO_TABLE = re.compile(r"SCAN (?:CONSTANT ROW|\(subquery|json_each)")
_MEANT = re.compile(
    "|".join(
        (
            # Upkeep, for all parties at once. A person has at most one import waiting.
            "FROM imports|FROM interactions WHERE at <",
            # Both go through an index of only the edits that were put off.
            "FROM messages WHERE behind",
            # Likewise, of only the rows that wait.
            "FROM bundles WHERE role NOT IN",
            # Its tables are empty by then.
            "DELETE FROM parties",
            # An export reads it all, in a worker.
            "AND audience != 'roller' ORDER BY id$",
            # Stops after the newest few.
            "AND audience != 'roller' ORDER BY id DESC LIMIT",
            # Forgetting somebody looks for their id in text, without reading the records.
            r"AND instr\((?:votes|fighters|absent),",
        )
    )
)
_seen = set()


def faults_in(connection, statement, values=()):
    plan = [
        row[3] for row in sqlite3.Connection.execute(connection, f"EXPLAIN QUERY PLAN {statement}", values)
    ]
    partial = {
        name
        for (name,) in sqlite3.Connection.execute(
            connection, "SELECT name FROM sqlite_schema WHERE type = 'index' AND sql LIKE '%WHERE%'"
        )
    }
    for step in plan:
        is_scan = step.startswith("SCAN") and not _NO_TABLE.match(step)
        is_unindexed = _WHOLE_PARTY.match(step) and not (
            _UNFILTERED.search(statement) or partial & set(step.split())
        )
        if (is_scan or is_unindexed or "AUTOMATIC" in step) and not _MEANT.search(statement):
            yield step


def on_each_statement():
    """For a test to replace."""


def watch(monkeypatch):
    """Returns the list that faults are added to."""
    faults, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def execute(self, statement, values=()):
            on_each_statement()
            if statement not in _seen and statement.split()[0] in ("SELECT", "UPDATE", "DELETE", "INSERT"):
                module = sys._getframe(1).f_globals["__name__"]
                if module.startswith("bot.") and module not in ("bot.store.files", "bot.store.schema"):
                    _seen.add(statement)
                    faults.extend((step, statement[-200:]) for step in faults_in(self, statement, values))
            return super().execute(statement, values)

    monkeypatch.setattr(sqlite3, "connect", lambda *args, **kwargs: connect(*args, **kwargs, factory=Watched))
    return faults
