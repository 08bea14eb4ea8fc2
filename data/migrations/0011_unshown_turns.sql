-- A clock waits until its turn has reached the players. Until then unshown_from is the match's
-- input_count when the turn opened, unshown_to is a JSON array of the seats that have yet to see
-- it, and time_left is what the clock will start with.
ALTER TABLE matches ADD COLUMN unshown_from INTEGER;
ALTER TABLE matches ADD COLUMN unshown_to TEXT NOT NULL DEFAULT '[]';

-- Turns that are overdue at the board, and when to try each again. The id is the match's.
CREATE TABLE overdue_turns (
    id INTEGER PRIMARY KEY REFERENCES matches,
    unshown_from INTEGER NOT NULL,
    due_at REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
