-- What became of a typed message, so that an edit to it can be taken or answered.
ALTER TABLE heard ADD COLUMN digest INTEGER;      -- of its text, to tell an edit from a pin
ALTER TABLE heard ADD COLUMN played_in INTEGER;   -- the match, if it was played
ALTER TABLE heard ADD COLUMN turn INTEGER;
ALTER TABLE heard ADD COLUMN edit_answered INTEGER NOT NULL DEFAULT 0;
