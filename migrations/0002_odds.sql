-- What /odds was asked, so that its Share button needs to carry only an id.
CREATE TABLE questions (
    party_id INTEGER NOT NULL REFERENCES parties,
    id INTEGER NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    roll TEXT NOT NULL,
    against TEXT,
    bank TEXT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (party_id, id)
);
