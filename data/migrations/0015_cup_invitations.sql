-- A cup that is over keeps its table, in which a round that was not played counted as nothing.
ALTER TABLE cups ADD COLUMN counts_unplayed INTEGER NOT NULL DEFAULT 1;
UPDATE cups SET counts_unplayed = 0 WHERE stage IN ('finished', 'cancelled');

-- JSON, once a cup on a fast clock has asked its entrants to check in.
ALTER TABLE cups ADD COLUMN check_in TEXT;

-- When the entrant last joined or checked in, and the place from 0 that the organiser gave them.
ALTER TABLE cup_entrants ADD COLUMN present_at REAL NOT NULL DEFAULT 0;
ALTER TABLE cup_entrants ADD COLUMN hand_seed INTEGER;

-- Members who are invited to a cup, and those who were dropped from it and may not join again.
CREATE TABLE cup_guests (
    cup_id INTEGER NOT NULL REFERENCES cups,
    user_id INTEGER NOT NULL,
    standing TEXT NOT NULL,         -- invited or dropped
    PRIMARY KEY (cup_id, user_id)
) WITHOUT ROWID;
CREATE INDEX cup_guests_by_user ON cup_guests (user_id);
