-- The member who hosts a match, and whether its board is closed to spectators.
ALTER TABLE matches ADD COLUMN arranger_id INTEGER;
ALTER TABLE matches ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_arranger ON matches (arranger_id) WHERE arranger_id IS NOT NULL;

-- Hosted matches that have not started. A row goes when its match opens or is called off.
CREATE TABLE arrangements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    arranger_id INTEGER,
    due_at REAL NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX arrangements_due ON arrangements (due_at);

CREATE TABLE arranged_seats (
    arrangement INTEGER NOT NULL REFERENCES arrangements,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    body TEXT NOT NULL,
    PRIMARY KEY (arrangement, seat)
);
