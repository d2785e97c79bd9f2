-- Which entries bear on each count: a character's or an item's track, or a clock. A void replays only those.
-- It is an index into the log's moves, which SQLite cannot make by itself, so two triggers keep it.
CREATE TABLE counts (
    party_id INTEGER NOT NULL,
    holder_id INTEGER NOT NULL,
    track TEXT NOT NULL,
    entry_id INTEGER NOT NULL,
    is_writing INTEGER NOT NULL,
    PRIMARY KEY (party_id, holder_id, track, entry_id)
) WITHOUT ROWID;
CREATE INDEX counts_by_entry ON counts (party_id, entry_id);
CREATE INDEX counts_written ON counts (party_id, holder_id, track, entry_id) WHERE is_writing;

CREATE VIEW counted_moves AS
SELECT DISTINCT party_id, coalesce(json_extract(value, '$.holder_id'), json_extract(value, '$.note_id')) AS holder_id,
       coalesce(json_extract(value, '$.track'), 'clock') AS track, log.id AS entry_id,
       json_extract(value, '$.afresh') IS 1 AS is_writing
FROM log, json_each(changes)
WHERE (instr(changes, '"track":') OR instr(changes, '"ticks":'))
    AND coalesce(json_type(value, '$.track'), json_type(value, '$.ticks')) IS NOT NULL;
INSERT OR IGNORE INTO counts SELECT * FROM counted_moves;

CREATE TRIGGER counts_after_insert AFTER INSERT ON log
-- Searching bytes is quicker than searching text, and an outline's moves can be megabytes.
WHEN instr(CAST(new.changes AS BLOB), CAST('"track":' AS BLOB))
    OR instr(CAST(new.changes AS BLOB), CAST('"ticks":' AS BLOB))
BEGIN
    INSERT OR IGNORE INTO counts SELECT * FROM counted_moves WHERE party_id = new.party_id AND entry_id = new.id;
END;
CREATE TRIGGER counts_after_delete AFTER DELETE ON log
BEGIN
    DELETE FROM counts WHERE party_id = old.party_id AND entry_id = old.id;
END;
DROP INDEX log_of_strains;

-- The finishing blows that a plan answers. If none of them lands, it lapses.
ALTER TABLE plans ADD COLUMN blow_ids TEXT NOT NULL DEFAULT '[]';

DROP INDEX characters_by_owner;
CREATE INDEX characters_by_owner ON characters (party_id, owner_id, id, name, has_sheet, in_use, retired, away, dead);

-- Forgetting a player used to leave their character's conditions in the entry of a rest.
UPDATE log SET changes = (
    SELECT json_group_array(json(value)) FROM json_each(changes)
    WHERE json_type(value, '$.condition') IS NULL OR EXISTS (
        SELECT 1 FROM characters
        WHERE party_id = log.party_id AND characters.id = json_extract(value, '$.character_id')
    )
)
WHERE kind != 'roll' AND 'rested' IN (kind, json_extract(event, '$.of')) AND instr(changes, '"condition":');

-- Abilities and items whose effect waits for a GM.
CREATE INDEX log_awaiting_gm ON log (party_id, id) WHERE json_extract(event, '$.deed.needs_gm') AND NOT voided;
CREATE INDEX log_by_target ON log (party_id, json_extract(event, '$.deed.target_id'))
WHERE json_extract(event, '$.deed.target_id') IS NOT NULL;

-- A party can split into groups. Group 0 is the rest, and each group can have a fight.
ALTER TABLE parties ADD COLUMN "groups" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE log ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE log ADD COLUMN apart TEXT NOT NULL DEFAULT '[]';
ALTER TABLE calls ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE plans ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE plans ADD COLUMN thread_id TEXT NOT NULL DEFAULT '';
ALTER TABLE fights ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fights ADD COLUMN thread_id TEXT NOT NULL DEFAULT '';
ALTER TABLE blows ADD COLUMN fight_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE blows ADD COLUMN left_after INTEGER NOT NULL DEFAULT 0;
DROP INDEX fights_running;
CREATE UNIQUE INDEX fights_running ON fights (party_id, group_id) WHERE NOT ended;
CREATE INDEX fights_ended ON fights (party_id, group_id, first_entry) WHERE ended;

-- Catching up used to begin at a person's last act. It now begins at what they last read.
INSERT INTO notices (party_id, id, user_id, about)
SELECT party_id,
       row_number() OVER (PARTITION BY party_id ORDER BY user_id)
           + (SELECT coalesce(max(id), 0) FROM notices WHERE party_id = log.party_id),
       user_id, 'caught ' || max(id)
FROM log WHERE user_id IS NOT NULL GROUP BY party_id, user_id;
