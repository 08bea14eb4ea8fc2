ALTER TABLE matches ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE matches ADD COLUMN opening_message_id INTEGER;

-- challenge, practice, rematch or cup. Earlier rematches can't be told from challenges.
ALTER TABLE matches ADD COLUMN origin TEXT NOT NULL DEFAULT 'challenge';
UPDATE matches SET origin = 'practice'
WHERE game = 'foes' OR id IN (SELECT match_id FROM seats WHERE computer IS NOT NULL);

-- Every result, and every correction of one. Entries are added, and never changed or deleted.
-- The tables ratings and results are computed from here.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches,
    kind TEXT NOT NULL,             -- result, correction, or carried: a result from before the ledger
    rated INTEGER NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX ledger_by_ladder ON ledger (guild_id, game);
CREATE INDEX ledger_by_match ON ledger (match_id);

CREATE TABLE ledger_lines (
    entry_id INTEGER NOT NULL REFERENCES ledger,
    line INTEGER NOT NULL,
    side INTEGER NOT NULL,
    user_id INTEGER,                -- NULL for the computer. Erasure swaps in a number below 0
    name TEXT NOT NULL,
    result TEXT,                    -- win, draw or loss. NULL if the match counts for nothing
    PRIMARY KEY (entry_id, line)
) WITHOUT ROWID;
CREATE INDEX ledger_lines_by_user ON ledger_lines (user_id);

-- Ratings as they stood when the ledger began. They can't be computed from the carried results,
-- because erasure used to delete a member's side of those.
CREATE TABLE carried_ratings (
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
CREATE INDEX carried_ratings_by_ladder ON carried_ratings (guild_id, game);

INSERT INTO carried_ratings (user_id, guild_id, game, name, mu, sigma, points, wins, draws, losses)
SELECT user_id, guild_id, game, name, mu, sigma, points, wins, draws, losses FROM ratings;

INSERT INTO ledger (guild_id, game, match_id, kind, rated, at)
SELECT guild_id, game, id, 'carried', 1, coalesce(ended_at, 0) FROM matches
WHERE id IN (SELECT match_id FROM results) ORDER BY ended_at, id;

INSERT INTO ledger_lines (entry_id, line, side, user_id, name, result)
SELECT ledger.id, row_number() OVER (PARTITION BY ledger.id ORDER BY side, user_id) - 1,
    side, user_id,
    coalesce((SELECT name FROM seats
        WHERE (match_id, user_id) = (results.match_id, results.user_id)), ''),
    result
FROM ledger JOIN results USING (match_id);

-- Work that follows from a result. A row is deleted in the transaction that does its work.
CREATE TABLE followups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches,
    due_at REAL,
    failures INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX followups_by_time ON followups (due_at) WHERE due_at IS NOT NULL;

-- The matches and members that a queued post may name, as JSON arrays of ids, for erasure.
ALTER TABLE outbox ADD COLUMN about_matches TEXT NOT NULL DEFAULT '[]';
ALTER TABLE outbox ADD COLUMN about_members TEXT NOT NULL DEFAULT '[]';

-- Posts already in the queue did not say, so take every number that follows a # or an @.
CREATE TEMP TABLE named AS
WITH RECURSIVE scan (id, mark, rest, number) AS (
    SELECT id, mark, body, NULL FROM outbox, (SELECT '#' AS mark UNION SELECT '@')
    UNION ALL
    SELECT id, mark, substr(rest, instr(rest, mark) + 1),
        CAST(substr(rest, instr(rest, mark) + 1, 19) AS INTEGER)
    FROM scan WHERE instr(rest, mark)
)
SELECT DISTINCT id, mark, number FROM scan WHERE number > 0;
CREATE INDEX named_by_post ON named (id);
UPDATE outbox SET
    about_matches = (SELECT json_group_array(number) FROM named
        WHERE id = outbox.id AND mark = '#' AND outbox.lane != 'board'),
    about_members = (SELECT json_group_array(number) FROM named
        WHERE id = outbox.id AND mark = '@');
DROP TABLE named;
