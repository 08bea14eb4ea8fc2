-- Times are seconds since 1970, UTC. Columns called body, state, options or player are JSON.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- Each version of a game's house numbers that a match has started under.
CREATE TABLE contents (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, body TEXT NOT NULL);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,      -- the match's thread, or else its channel
    last_message_id INTEGER,
    board_lost INTEGER NOT NULL DEFAULT 0,
    options TEXT NOT NULL,
    content_id INTEGER NOT NULL REFERENCES contents,
    seed TEXT NOT NULL,
    clock INTEGER,
    rated INTEGER NOT NULL,
    created_at REAL NOT NULL,
    dice_used INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL DEFAULT 1,
    input_count INTEGER NOT NULL DEFAULT 0,
    moved_in INTEGER NOT NULL DEFAULT 0,
    missed INTEGER NOT NULL DEFAULT 0,
    turn_started_at REAL NOT NULL DEFAULT 0,
    active_at REAL NOT NULL DEFAULT 0,
    deadline REAL,
    paused_by TEXT,
    time_left REAL,
    behind_since REAL,              -- messages typed after this may not have been read
    ending TEXT,
    ended_at REAL,
    state TEXT NOT NULL DEFAULT ''
);
CREATE INDEX matches_by_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_board ON matches (board_id, game) WHERE ended_at IS NULL;
CREATE INDEX matches_by_guild ON matches (guild_id, ended_at);
CREATE INDEX matches_behind ON matches (deadline) WHERE behind_since IS NOT NULL;

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    user_id INTEGER,                -- NULL for the computer and for erased members
    name TEXT NOT NULL,
    ref TEXT,
    computer TEXT,
    player TEXT NOT NULL,
    open INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, open);

CREATE TABLE inputs (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    notes TEXT,                     -- narration, kept apart so that it can be erased
    actor_id INTEGER,
    at REAL NOT NULL,
    UNIQUE (match_id, number)
);

-- The start of each turn of an open match, for rewinding.
CREATE TABLE snapshots (
    match_id INTEGER NOT NULL REFERENCES matches,
    turn INTEGER NOT NULL,
    label TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (match_id, turn)
);

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host_id INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX challenges_by_host ON challenges (host_id);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lane TEXT NOT NULL,             -- board, dm or channel
    target INTEGER NOT NULL,        -- a match, a user or a channel
    nonce TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (lane, target, id);

CREATE TABLE members (user_id INTEGER PRIMARY KEY, dm_channel_id INTEGER, dm_closed_until REAL);

-- Typed messages that have been dealt with, so that catching up never repeats one.
CREATE TABLE heard (message_id INTEGER PRIMARY KEY);

CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    active INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL
);
CREATE INDEX profiles_by_owner ON profiles (owner_id, game, guild_id);
CREATE INDEX profiles_by_guild ON profiles (guild_id, game);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX drafts_by_age ON drafts (saved_at);

CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE bans (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    until REAL,                     -- NULL is for good
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE mod_log (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    actor_id INTEGER,               -- NULL when the bot acted
    act TEXT NOT NULL,
    reason TEXT NOT NULL,
    at REAL NOT NULL,
    detail TEXT NOT NULL,
    member_id INTEGER,
    match_id INTEGER
);
CREATE INDEX mod_log_by_guild ON mod_log (guild_id, member_id);
