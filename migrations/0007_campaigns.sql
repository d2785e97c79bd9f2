-- The card that carries a fight's controls. With none, that is its board.
ALTER TABLE fights ADD COLUMN front TEXT;

-- The attacks of a mob share one card, which goes by the id of the first.
ALTER TABLE contests ADD COLUMN volley_id INTEGER;
CREATE INDEX contests_by_volley ON contests (party_id, volley_id, id) WHERE volley_id IS NOT NULL;
