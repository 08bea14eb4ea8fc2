-- A match has at most one rematch, however often its button is pressed.
CREATE TABLE rematches (
    match_id INTEGER PRIMARY KEY REFERENCES matches,
    next_match_id INTEGER NOT NULL REFERENCES matches
);
