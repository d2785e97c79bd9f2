-- A message whose edit has been put off, because Discord allows only a few at a time.
ALTER TABLE messages ADD COLUMN behind INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messages_behind ON messages (channel_id, message_id) WHERE behind;

-- The only name that players know an NPC by, if it is not their own.
ALTER TABLE characters ADD COLUMN alias TEXT NOT NULL DEFAULT '';
CREATE INDEX characters_with_aliases ON characters (party_id, id, alias) WHERE alias != '';

-- The id that a shield had before it changed hands, by which its hits are counted.
ALTER TABLE items ADD COLUMN lineage INTEGER NOT NULL DEFAULT 0;
CREATE INDEX items_by_lineage ON items (party_id, lineage);

-- Who had not rolled when a check was closed. Checks closed before this have none.
ALTER TABLE calls ADD COLUMN absent TEXT;

-- Vitality and shields are worked out from these entries after a void.
CREATE INDEX log_of_strains ON log (party_id, id) WHERE instr(changes, '"track":');

CREATE INDEX blows_by_entry ON blows (party_id, entry_id);
