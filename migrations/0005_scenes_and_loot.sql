-- What an item does, as a sheet's lines, for whoever has it in use.
ALTER TABLE items ADD COLUMN stats TEXT NOT NULL DEFAULT '{}';
ALTER TABLE items ADD COLUMN in_use INTEGER NOT NULL DEFAULT 0;
CREATE INDEX items_by_name ON items (party_id, holder_id, name, id);
CREATE INDEX items_in_use ON items (party_id, holder_id) WHERE in_use;

-- Loot on offer is a holder of items, and its story is in the log.
CREATE INDEX log_by_loot ON log (party_id, json_extract(event, '$.loot_id'), id)
WHERE kind IN ('loot_offered', 'loot_taken', 'money_split');

-- Holds all that a list of characters needs, since the rows themselves are mostly sheet.
CREATE INDEX characters_by_owner ON characters (party_id, owner_id, id, name, has_sheet, in_use, retired);

-- Notes can be long, so what they are found by is kept where no query has to read them.
CREATE TABLE new_notes (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    kind TEXT GENERATED ALWAYS AS (json_extract(record, '$.kind')) STORED,
    title TEXT GENERATED ALWAYS AS (json_extract(record, '$.title')) STORED,
    item_id INTEGER GENERATED ALWAYS AS (json_extract(record, '$.item_id')) STORED,
    scene_id INTEGER GENERATED ALWAYS AS (json_extract(record, '$.scene_id')) STORED,
    found_in INTEGER GENERATED ALWAYS AS (json_extract(record, '$.found_in')) STORED,
    visit INTEGER GENERATED ALWAYS AS (json_extract(record, '$.visit')) STORED,
    record TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);
INSERT INTO new_notes (party_id, id, record) SELECT party_id, id, record FROM notes;
DROP TABLE notes;
ALTER TABLE new_notes RENAME TO notes;
CREATE INDEX notes_by_item ON notes (party_id, item_id) WHERE item_id IS NOT NULL;
CREATE INDEX notes_by_kind ON notes (party_id, kind, id, title, scene_id, found_in, visit);

-- Counts the changes that add nothing to the log, so that a last export can be known to hold them all.
ALTER TABLE parties ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- Whether all the file's rows are in. Those that waited for an answer were.
ALTER TABLE imports ADD COLUMN is_whole INTEGER NOT NULL DEFAULT 1;

-- These tables grow without limit, so nothing looks through all of a party's rows.
CREATE INDEX calls_open ON calls (party_id, id) WHERE NOT closed;
CREATE INDEX calls_by_opposition ON calls (party_id, against_id) WHERE against_id IS NOT NULL;
CREATE INDEX contests_unanswered ON contests (party_id, id) WHERE defence_id IS NULL AND NOT undefended;
CREATE INDEX contests_by_defender ON contests (party_id, defender_id);
CREATE INDEX plans_open ON plans (party_id, id) WHERE state = 'open';
CREATE INDEX blows_by_victim ON blows (party_id, victim_id, entry_id);
CREATE INDEX log_in_private_threads ON log (party_id, channel_id, id) WHERE audience = 'thread';
CREATE INDEX log_moving_by_channel ON log (party_id, channel_id) WHERE changes != '[]';
CREATE INDEX plans_by_user ON plans (party_id, user_id);
