-- A message whose edit has been put off, because Discord allows only a few at a time.
ALTER TABLE messages ADD COLUMN behind INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messages_behind ON messages (channel_id, message_id) WHERE behind;
