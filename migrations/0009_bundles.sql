-- The notes and sheets of one large change, such as an outline, a row each, to be moved a few at a time.
-- The `replaced`, `written` and `sheets` stay, for its undo. Other rows wait to be carried out, and then go.
CREATE TABLE bundles (
    id INTEGER PRIMARY KEY,
    party_id INTEGER NOT NULL,
    bundle_id INTEGER NOT NULL,
    role TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX bundles_by_bundle ON bundles (party_id, bundle_id);
CREATE INDEX bundles_waiting ON bundles (party_id, bundle_id) WHERE role NOT IN ('replaced', 'written', 'sheets');

-- The bundle whose change is in the log, and has yet to reach all the notes and sheets.
ALTER TABLE parties ADD COLUMN due_bundle INTEGER NOT NULL DEFAULT 0;

-- Rises with each change to what a large change is worked out from, which tells whether that still holds.
ALTER TABLE parties ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER notes_after_insert AFTER INSERT ON notes
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = new.party_id; END;
CREATE TRIGGER notes_after_update AFTER UPDATE ON notes
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = new.party_id; END;
CREATE TRIGGER notes_after_delete AFTER DELETE ON notes
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = old.party_id; END;
CREATE TRIGGER characters_after_insert AFTER INSERT ON characters
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = new.party_id; END;
CREATE TRIGGER characters_after_update AFTER UPDATE OF name, owner_id, retired, sheet, conditions ON characters
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = new.party_id; END;
CREATE TRIGGER characters_after_delete AFTER DELETE ON characters
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = old.party_id; END;
CREATE TRIGGER items_after_insert AFTER INSERT ON items
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = new.party_id; END;
CREATE TRIGGER items_after_update AFTER UPDATE OF holder_id, stats ON items
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = new.party_id; END;
CREATE TRIGGER items_after_delete AFTER DELETE ON items
BEGIN UPDATE parties SET edition = edition + 1 WHERE id = old.party_id; END;

-- Entries used to hold those notes themselves. An entry has at most 1,001 moves, so each gets its own number.
INSERT INTO bundles (party_id, bundle_id, role, record)
SELECT party_id, log.rowid * 1024 + move.key, role.value, note.value
FROM log CROSS JOIN json_each(changes) AS move CROSS JOIN json_each('["replaced", "written"]') AS role
    CROSS JOIN json_each(move.value, '$.' || role.value) AS note
WHERE instr(changes, '"replaced":[');

UPDATE log SET changes = (
    SELECT json_group_array(json(iif(
        json_type(value, '$.replaced') IS NULL,
        value,
        json_set(
            json_replace(value, '$.replaced', json_array(), '$.written', json_array()),
            '$.bundle_id', log.rowid * 1024 + key
        )
    )))
    FROM json_each(changes)
)
WHERE instr(changes, '"replaced":[');

-- Every change in a fight asks whether a condition has a timer, and sheets make the rows long to look through.
CREATE INDEX characters_with_timers ON characters (party_id) WHERE instr(conditions, '"timer":');
-- Likewise, when everybody is given experience.
CREATE INDEX characters_experience ON characters (party_id, id, experience);
