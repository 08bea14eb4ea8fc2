-- When a pause ends by itself, and by seat the deadlines missed in a row, as a JSON array.
ALTER TABLE matches ADD COLUMN pause_ends_at REAL;
ALTER TABLE matches ADD COLUMN missed_by TEXT NOT NULL DEFAULT '[]';
CREATE INDEX matches_by_pause_end ON matches (pause_ends_at) WHERE pause_ends_at IS NOT NULL;

-- The length of the pause that is offered. NULL is until a player resumes.
ALTER TABLE consents ADD COLUMN seconds INTEGER;

ALTER TABLE challenges ADD COLUMN guild_id INTEGER AS (
    CASE WHEN json_valid(body) THEN json_extract(body, '$.terms.guild_id') END
);
CREATE INDEX challenges_by_guild ON challenges (guild_id);

CREATE TABLE holidays (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL
);
CREATE INDEX holidays_by_member ON holidays (user_id, guild_id);

-- Matches that a holiday may have to pause or release. The id is the match's.
CREATE TABLE holiday_checks (id INTEGER PRIMARY KEY REFERENCES matches, due_at REAL NOT NULL);

-- played is 0 for a match that was given up or drawn before it had really begun.
ALTER TABLE ledger ADD COLUMN played INTEGER NOT NULL DEFAULT 1;
ALTER TABLE ledger ADD COLUMN season INTEGER NOT NULL DEFAULT 1;

-- Closed seasons. A server's running season has the next number, and its table is in ratings.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    ended_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

CREATE TABLE season_ratings (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    season INTEGER NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, game, season)
) WITHOUT ROWID;
CREATE INDEX season_ratings_by_ladder ON season_ratings (guild_id, game, season, points);

CREATE TABLE cups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    organiser_id INTEGER,           -- NULL once erased
    plan TEXT NOT NULL,             -- JSON: what the organiser chose
    stage TEXT NOT NULL,            -- open, running, finished or cancelled
    starts_at REAL NOT NULL,
    champion INTEGER,               -- a seed
    titled INTEGER NOT NULL DEFAULT 0,
    due_at REAL,                    -- when the bot next has work to do for it
    changes INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX cups_by_guild ON cups (guild_id, stage);
CREATE INDEX cups_by_time ON cups (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE cup_entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cup_id INTEGER NOT NULL REFERENCES cups,
    user_id INTEGER,                -- NULL once erased
    name TEXT NOT NULL,
    ref TEXT,
    seed INTEGER,                   -- from 0, given at the start
    out INTEGER NOT NULL DEFAULT 0,
    UNIQUE (cup_id, user_id)
);
CREATE INDEX cup_entrants_by_user ON cup_entrants (user_id);

CREATE TABLE cup_pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cup_id INTEGER NOT NULL REFERENCES cups,
    section TEXT NOT NULL,          -- main or losers
    round INTEGER NOT NULL,
    place INTEGER NOT NULL,
    first INTEGER NOT NULL,         -- the seeds in seats 0 and 1. A bye has no second
    second INTEGER,
    match_id INTEGER UNIQUE REFERENCES matches,
    verdict TEXT,                   -- how its match ended, as last read from the ledger
    result TEXT,                    -- what the cup counts. NULL until that is known
    status TEXT NOT NULL DEFAULT 'counts'   -- or replayed, or annulled
);
CREATE INDEX cup_pairings_by_cup ON cup_pairings (cup_id, result);
CREATE UNIQUE INDEX cup_pairings_once ON cup_pairings (cup_id, section, round, place)
    WHERE status = 'counts';

-- What each real Ki battle did to each sheet, so that a correction can take it back.
CREATE TABLE ki_settlements (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX ki_settlements_by_user ON ki_settlements (user_id);

-- Each reward of one member against another. It takes over from ki_rewards, which held the last.
CREATE TABLE ki_payouts (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    at REAL NOT NULL,
    match_id INTEGER
);
CREATE INDEX ki_payouts_by_user ON ki_payouts (user_id, guild_id, at);
CREATE INDEX ki_payouts_by_match ON ki_payouts (match_id);
INSERT INTO ki_payouts (guild_id, user_id, opponent_id, at)
SELECT guild_id, user_id, opponent_id, at FROM ki_rewards;
