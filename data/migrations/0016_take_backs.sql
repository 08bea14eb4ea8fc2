-- The one post in each match that its author may still take back, with what that would restore.
CREATE TABLE take_backs (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,        -- of the post in the match's inputs
    seat INTEGER NOT NULL,
    message_id INTEGER,             -- if it was typed
    turn INTEGER NOT NULL,
    turn_started_at REAL NOT NULL,
    time_left REAL,
    state TEXT NOT NULL
);
