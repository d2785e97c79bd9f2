ALTER TABLE characters ADD COLUMN containers TEXT NOT NULL DEFAULT '[]';

CREATE TABLE items (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    holder_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    quantity INTEGER NOT NULL CHECK (quantity > 0),
    units REAL NOT NULL,
    type TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    studied_by TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);
CREATE INDEX items_by_holder ON items (party_id, holder_id, id);

CREATE TABLE notes (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    scene_id INTEGER,
    pace TEXT NOT NULL,
    played INTEGER NOT NULL,
    ways TEXT NOT NULL,
    reason TEXT NOT NULL,
    known_by TEXT NOT NULL,
    known_to_all INTEGER NOT NULL,
    skill TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    item_id INTEGER,
    place INTEGER NOT NULL,
    tried_by TEXT NOT NULL,
    ingredients TEXT NOT NULL,
    units REAL NOT NULL,
    PRIMARY KEY (party_id, id)
);

-- A party being read in from a file. No channel plays in it until its importer confirms.
CREATE TABLE imports (
    party_id INTEGER PRIMARY KEY REFERENCES parties,
    channel_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    at INTEGER NOT NULL
);
