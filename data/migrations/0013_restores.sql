-- One row for each time that a member has had their data deleted.
CREATE TABLE erasures (
    fingerprint TEXT PRIMARY KEY,   -- a salt, and a hash of it and the member's id
    erasing INTEGER                 -- the member's id, only until the work is finished
) WITHOUT ROWID;
CREATE INDEX erasures_unfinished ON erasures (erasing) WHERE erasing IS NOT NULL;

-- Seats that a member left by deleting their data, and whose line the result is in the ledger.
CREATE TABLE vacated_seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    counts_for INTEGER NOT NULL,    -- as ledger_lines.user_id
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;

-- The seed that the dice have rolled from since a backup was restored. NULL until then.
ALTER TABLE matches ADD COLUMN new_seed TEXT;

-- Deleting a champion's data used to mark them as having left, which put them last.
UPDATE cup_entrants SET out = 0
WHERE user_id IS NULL AND seed = (SELECT champion FROM cups WHERE id = cup_id);
