-- A duel's messages in its channel, which lose their buttons when it is over.
ALTER TABLE duels ADD COLUMN offer_message_id BIGINT;
ALTER TABLE duels ADD COLUMN acceptance_message_id BIGINT;
