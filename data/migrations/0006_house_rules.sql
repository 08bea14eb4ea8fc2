-- How a server's content differs from the host's.
CREATE TABLE house_rules (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    checked_against TEXT NOT NULL,  -- a digest of the host's content that they were found to fit
    differences TEXT NOT NULL,
    PRIMARY KEY (guild_id, game)
);

-- A server's latest changes to them. The moderation log has who made each one, and why.
CREATE TABLE house_rule_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    summary TEXT NOT NULL,
    undo TEXT NOT NULL              -- the differences that lead back
);
CREATE INDEX house_rule_changes_by_server ON house_rule_changes (guild_id, game);

-- Each character's latest changes.
CREATE TABLE ki_history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    at REAL NOT NULL,
    what TEXT NOT NULL,
    moderator_id INTEGER,           -- NULL when no moderator made the change
    reason TEXT NOT NULL DEFAULT '',
    match_id INTEGER,
    import_id INTEGER,              -- shared by the lines of one import
    fields TEXT NOT NULL,           -- {field: [before, after]}
    old_owner_id INTEGER,           -- NULL unless the character changed hands
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX ki_history_by_character ON ki_history (character_id);
CREATE INDEX ki_history_by_import ON ki_history (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX ki_history_by_moderator ON ki_history (moderator_id) WHERE moderator_id IS NOT NULL;
CREATE INDEX ki_history_by_old_owner ON ki_history (old_owner_id) WHERE old_owner_id IS NOT NULL;

CREATE TABLE ki_portraits (
    character_id INTEGER PRIMARY KEY REFERENCES profiles ON DELETE CASCADE,
    image BLOB NOT NULL             -- WebP
);

CREATE INDEX ki_requests_by_user ON ki_requests (user_id);
