-- Marks the file as ours, so that a restore can tell it from any other SQLite file.
PRAGMA application_id = 1146115660;

-- AUTOINCREMENT, so that a deleted party's id is never handed out again.
CREATE TABLE parties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    system TEXT,
    gms TEXT NOT NULL,
    rules TEXT NOT NULL,
    intervention INTEGER NOT NULL CHECK (intervention IN (0, 1)),
    peril TEXT NOT NULL,
    peril_reason TEXT NOT NULL
);

-- A linked channel keeps its own party, which it gets back when it is unlinked.
CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    own_party_id INTEGER REFERENCES parties,
    linked_party_id INTEGER REFERENCES parties
) WITHOUT ROWID;
CREATE INDEX channels_by_own_party ON channels (own_party_id);
CREATE INDEX channels_by_linked_party ON channels (linked_party_id);

CREATE TABLE interactions (
    id TEXT PRIMARY KEY,
    at INTEGER NOT NULL
) WITHOUT ROWID;

-- From here on, ids count only within their party: no query can reach another party's rows by id.
CREATE TABLE characters (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    owner_id TEXT,
    has_sheet INTEGER NOT NULL,
    in_use INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    dice INTEGER NOT NULL CHECK (dice >= 0),
    points INTEGER NOT NULL CHECK (points >= 0),
    sheet TEXT NOT NULL,
    conditions TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);

CREATE TABLE log (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    audience TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    user_id TEXT,
    user_name TEXT NOT NULL,
    character_id INTEGER,
    person_id TEXT,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    changes TEXT NOT NULL,
    number INTEGER,
    outcome TEXT NOT NULL,
    voided INTEGER NOT NULL,
    call_id INTEGER,
    contest_id INTEGER,
    roll TEXT,
    PRIMARY KEY (party_id, id)
);
CREATE UNIQUE INDEX log_by_number ON log (party_id, number) WHERE number IS NOT NULL;
CREATE INDEX log_by_character ON log (party_id, character_id, id);
CREATE INDEX log_by_user ON log (party_id, user_id, id);
CREATE INDEX log_by_call ON log (party_id, call_id, id) WHERE call_id IS NOT NULL;

CREATE TABLE plans (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    user_id TEXT NOT NULL,
    user_name TEXT NOT NULL,
    text TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);

CREATE TABLE calls (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    "check" TEXT NOT NULL,
    stakes TEXT NOT NULL,
    for_everyone INTEGER NOT NULL,
    invited TEXT NOT NULL,
    peril INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT,
    PRIMARY KEY (party_id, id)
);

CREATE TABLE contests (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    attack_id INTEGER NOT NULL,
    defender_id INTEGER,
    defender_name TEXT NOT NULL,
    proposed_defence TEXT NOT NULL,
    automatic INTEGER NOT NULL,
    defence_id INTEGER,
    undefended INTEGER NOT NULL,
    damage_id INTEGER,
    PRIMARY KEY (party_id, id)
);

CREATE TABLE sessions (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    first_entry INTEGER NOT NULL,
    last_entry INTEGER,
    first_roll INTEGER NOT NULL,
    last_roll INTEGER,
    commitment TEXT NOT NULL,
    secret TEXT,
    PRIMARY KEY (party_id, id)
);
