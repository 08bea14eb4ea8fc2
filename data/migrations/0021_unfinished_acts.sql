-- What a ban or a removal has yet to do to a match. Who did it, and why, is in the log's line.
CREATE TABLE unfinished_acts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    line INTEGER NOT NULL REFERENCES mod_log,
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    what TEXT NOT NULL,             -- forfeit, void or strike
    due_at REAL NOT NULL
);
