-- The highest id handed out, so that a clock which steps back cannot bring a deleted one round again.
ALTER TABLE parties ADD COLUMN last_id INTEGER NOT NULL DEFAULT 0;

-- An entry holds one event. What queries look for is derived from it, so the two cannot disagree.
CREATE TABLE new_log (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    audience TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    user_id TEXT,
    user_name TEXT NOT NULL,
    character_id INTEGER,
    person_id TEXT,
    name TEXT NOT NULL,
    number INTEGER,
    voided INTEGER NOT NULL,
    changes TEXT NOT NULL,
    event TEXT NOT NULL,
    kind TEXT GENERATED ALWAYS AS (json_extract(event, '$.kind')) STORED,
    outcome TEXT GENERATED ALWAYS AS (json_extract(event, '$.outcome')) STORED,
    call_id INTEGER GENERATED ALWAYS AS (json_extract(event, '$.call_id')) STORED,
    PRIMARY KEY (party_id, id)
);
-- event_of_format_3 is the function that reads released exports too.
INSERT INTO new_log
SELECT party_id, id, at, audience, channel_id, user_id, user_name, character_id, person_id, name, number, voided,
       changes, event_of_format_3(kind, text, outcome, call_id, contest_id, roll)
FROM log;
DROP TABLE log;
ALTER TABLE new_log RENAME TO log;
CREATE UNIQUE INDEX log_by_number ON log (party_id, number) WHERE number IS NOT NULL;
CREATE INDEX log_by_character ON log (party_id, character_id, id);
CREATE INDEX log_by_user ON log (party_id, user_id, id);
CREATE INDEX log_by_call ON log (party_id, call_id, id) WHERE call_id IS NOT NULL;
CREATE INDEX log_by_kind ON log (party_id, kind, id) WHERE kind != 'roll';
CREATE INDEX log_undecided ON log (party_id, id) WHERE outcome = 'waiting';

-- Each kind of note has only its own fields.
CREATE TABLE new_notes (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    record TEXT NOT NULL,
    kind TEXT GENERATED ALWAYS AS (json_extract(record, '$.kind')) STORED,
    item_id INTEGER GENERATED ALWAYS AS (json_extract(record, '$.item_id')) STORED,
    PRIMARY KEY (party_id, id)
);
INSERT INTO new_notes
SELECT party_id, id, json_patch(
    json_object('id', id, 'kind', kind, 'title', title, 'text', text, 'scene_id', scene_id),
    CASE kind
        WHEN 'scene' THEN json_object('pace', pace, 'played', played, 'ways', json(ways))
        WHEN 'npc' THEN json_object('reason', reason)
        WHEN 'note' THEN '{}'
        WHEN 'recipe' THEN json_object(
            'skill', skill, 'difficulty', difficulty, 'ingredients', json(ingredients), 'units', units)
        WHEN 'lore' THEN json_object(
            'known_by', json(known_by), 'known_to_all', known_to_all, 'skill', skill, 'difficulty', difficulty,
            'item_id', item_id, 'place', place, 'tried_by', json(tried_by))
        ELSE json_object('known_by', json(known_by), 'known_to_all', known_to_all)
    END)
FROM notes;
DROP TABLE notes;
ALTER TABLE new_notes RENAME TO notes;
CREATE INDEX notes_by_item ON notes (party_id, item_id) WHERE item_id IS NOT NULL;

-- The public messages that show an entry, check, contest or plan. `id` is that subject's.
CREATE TABLE messages (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    message_id TEXT NOT NULL,
    channel_id TEXT NOT NULL,
    PRIMARY KEY (party_id, id, kind, message_id)
) WITHOUT ROWID;
INSERT INTO messages SELECT party_id, id, 'call', message_id, channel_id FROM calls WHERE message_id IS NOT NULL;

CREATE TABLE new_calls (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    "check" TEXT NOT NULL,
    stakes TEXT NOT NULL,
    for_everyone INTEGER NOT NULL,
    invited TEXT NOT NULL,
    peril INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);
INSERT INTO new_calls SELECT party_id, id, "check", stakes, for_everyone, invited, peril, closed, channel_id FROM calls;
DROP TABLE calls;
ALTER TABLE new_calls RENAME TO calls;

-- Fights, and what they add to attacks, checks, plans, odds and peril.
CREATE TABLE fights (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    system TEXT NOT NULL,
    first_entry INTEGER NOT NULL,
    fighters TEXT NOT NULL,
    round INTEGER NOT NULL,
    step INTEGER NOT NULL,
    target INTEGER NOT NULL,
    pending TEXT NOT NULL,
    ended INTEGER NOT NULL,
    PRIMARY KEY (party_id, id)
);
CREATE UNIQUE INDEX fights_running ON fights (party_id) WHERE NOT ended;

CREATE TABLE blows (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    victim_id INTEGER,
    victim_name TEXT NOT NULL,
    foe_name TEXT NOT NULL,
    roll TEXT NOT NULL,
    target INTEGER NOT NULL,
    tries TEXT NOT NULL,
    fall_id INTEGER,
    PRIMARY KEY (party_id, id)
);

ALTER TABLE contests ADD COLUMN strike TEXT;
ALTER TABLE contests ADD COLUMN fight_id INTEGER;
ALTER TABLE contests ADD COLUMN round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN extra INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calls ADD COLUMN against_id INTEGER;
ALTER TABLE calls ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
ALTER TABLE plans ADD COLUMN votes TEXT NOT NULL DEFAULT '[]';
ALTER TABLE questions ADD COLUMN harm TEXT;
ALTER TABLE questions ADD COLUMN secret INTEGER NOT NULL DEFAULT 0;
ALTER TABLE parties ADD COLUMN peril_for INTEGER;

-- A perilous moment used to close by itself after 30 minutes. Those that had done so stay closed.
ALTER TABLE parties ADD COLUMN moment_open INTEGER NOT NULL DEFAULT 0;
UPDATE parties SET moment_open = coalesce((
    SELECT kind != 'peril_off' AND at > strftime('%s') - 1800 FROM log
    WHERE party_id = parties.id
        AND (kind IN ('peril_once', 'peril_off') OR json_extract(event, '$.peril') AND audience = 'table' AND NOT voided)
    ORDER BY id DESC LIMIT 1
), 0);

CREATE TABLE notices (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    user_id TEXT NOT NULL,
    about TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);
CREATE INDEX notices_by_user ON notices (party_id, user_id, about);

ALTER TABLE calls ADD COLUMN in_private INTEGER NOT NULL DEFAULT 0;
UPDATE calls SET in_private = 1
WHERE (party_id, channel_id) IN (SELECT party_id, channel_id FROM log WHERE kind = 'call' AND audience = 'thread');
