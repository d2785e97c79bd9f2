-- The card that carries a fight's controls. With none, that is its board.
ALTER TABLE fights ADD COLUMN front TEXT;

-- The attacks of a mob share one card, which goes by the id of the first.
ALTER TABLE contests ADD COLUMN volley_id INTEGER;
CREATE INDEX contests_by_volley ON contests (party_id, volley_id, id) WHERE volley_id IS NOT NULL;

ALTER TABLE characters ADD COLUMN experience INTEGER NOT NULL DEFAULT 0 CHECK (experience >= 0);
ALTER TABLE characters ADD COLUMN away INTEGER NOT NULL DEFAULT 0;
ALTER TABLE characters ADD COLUMN dead INTEGER NOT NULL DEFAULT 0;
DROP INDEX characters_by_owner;
CREATE INDEX characters_by_owner ON characters (party_id, owner_id, id, name, has_sheet, in_use, retired, away);

-- `gp`, `gold` and `gold pieces` are one coin, so a bag's stacks of it join its oldest.
CREATE TEMP TABLE purses AS
WITH metals (short, metal) AS (
    VALUES ('gp', 'gold'), ('sp', 'silver'), ('cp', 'copper'), ('pp', 'platinum'), ('ep', 'electrum')
), endings (ending) AS (VALUES (''), (' coin'), (' coins'), (' piece'), (' pieces'))
SELECT party_id, id, min(id) OVER purse AS first_id, sum(quantity) OVER purse AS total
FROM items, metals, endings
WHERE lower(name) IN (short || ending, metal || ending) AND stats = '{}'
    AND NOT EXISTS (SELECT 1 FROM notes WHERE party_id = items.party_id AND item_id = items.id)
WINDOW purse AS (PARTITION BY party_id, holder_id, metal);
DELETE FROM purses WHERE total > 1000000;
UPDATE items SET quantity = total FROM purses WHERE (items.party_id, items.id) = (purses.party_id, first_id);
DELETE FROM items WHERE (party_id, id) IN (SELECT party_id, id FROM purses WHERE id != first_id);
DROP TABLE purses;

CREATE INDEX fights_by_entry ON fights (party_id, first_entry);
