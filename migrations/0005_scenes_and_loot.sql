-- What an item does, as a sheet's lines, for whoever has it in use.
ALTER TABLE items ADD COLUMN stats TEXT NOT NULL DEFAULT '{}';
ALTER TABLE items ADD COLUMN in_use INTEGER NOT NULL DEFAULT 0;
CREATE INDEX items_in_use ON items (party_id, holder_id) WHERE in_use;

-- Loot on offer is a holder of items, and its story is in the log.
CREATE INDEX log_by_loot ON log (party_id, json_extract(event, '$.loot_id'), id)
WHERE kind IN ('loot_offered', 'loot_taken', 'money_split');

CREATE INDEX characters_by_owner ON characters (party_id, owner_id, id);
CREATE INDEX notes_by_kind ON notes (party_id, kind, id);
CREATE INDEX notes_by_scene ON notes (party_id, json_extract(record, '$.scene_id'));
CREATE INDEX notes_by_visit ON notes (party_id, json_extract(record, '$.visit'));

-- Rises with every change, so that a last export can be known to hold them all.
ALTER TABLE parties ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- Whether all the file's rows are in. Those that waited for an answer were.
ALTER TABLE imports ADD COLUMN is_whole INTEGER NOT NULL DEFAULT 1;
