-- The Ki battle board. Its characters are rows of profiles.

-- Created moves that a server's moderators have approved.
CREATE TABLE ki_moves (
    guild_id INTEGER NOT NULL,
    spelling TEXT NOT NULL,         -- the name without case, spaces or punctuation
    author_id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (guild_id, spelling)
) WITHOUT ROWID;
CREATE INDEX ki_moves_by_author ON ki_moves (author_id);

-- Proposed moves and imported characters that wait for a moderator.
CREATE TABLE ki_requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX ki_requests_by_guild ON ki_requests (guild_id);

-- When one member was last rewarded for a battle against another.
CREATE TABLE ki_rewards (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (guild_id, user_id, opponent_id)
) WITHOUT ROWID;
CREATE INDEX ki_rewards_by_age ON ki_rewards (at);
