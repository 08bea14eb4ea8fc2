-- One reminder a turn, with a quarter of a long clock left. The time follows from the deadline,
-- so a move writes nothing for it, and it moves with the deadline through pauses and downtime.
ALTER TABLE matches ADD COLUMN reminded_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN remind_at REAL AS (
    CASE WHEN clock >= 3600 AND reminded_in != turn AND behind_since IS NULL
    THEN deadline - clock / 4 END
);
CREATE INDEX matches_by_reminder ON matches (remind_at) WHERE remind_at IS NOT NULL;
ALTER TABLE members ADD COLUMN reminders TEXT;

-- When to see next whether an open match has been abandoned, and when its players were warned.
ALTER TABLE matches ADD COLUMN review_at REAL;
ALTER TABLE matches ADD COLUMN warned_at REAL;
UPDATE matches SET review_at = active_at WHERE ended_at IS NULL;
CREATE INDEX matches_by_review ON matches (review_at) WHERE review_at IS NOT NULL;

-- Who has agreed to a pause or a draw. It holds for one turn.
CREATE TABLE consents (
    match_id INTEGER NOT NULL REFERENCES matches,
    offer TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    standing INTEGER NOT NULL,      -- 0 once the offer has been turned down
    PRIMARY KEY (match_id, offer, user_id)
) WITHOUT ROWID;

-- Members who gave a seat to a substitute. What they wrote there is still theirs to erase.
CREATE TABLE former_seats (
    user_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    PRIMARY KEY (user_id, match_id, seat)
) WITHOUT ROWID;

-- Rated matches only. The key is what counts a result once.
CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    side INTEGER NOT NULL,
    result TEXT NOT NULL,           -- win, draw or loss
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id, guild_id);

CREATE TABLE ratings (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, game)
) WITHOUT ROWID;
CREATE INDEX ratings_by_ladder ON ratings (guild_id, game, points);

CREATE INDEX mod_log_in_order ON mod_log (guild_id);
CREATE INDEX mod_log_by_match ON mod_log (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX mod_log_by_actor ON mod_log (actor_id);
CREATE INDEX mod_log_by_member ON mod_log (member_id);
