-- A Ki sheet is now what its history adds up to. rules/ki/characters/history.py explains the kinds.
ALTER TABLE ki_history RENAME TO old_history;

CREATE TABLE ki_history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    act_id INTEGER NOT NULL,        -- shared by the entries of one act
    place INTEGER NOT NULL,         -- entries count in the order of place, and then of id
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    what TEXT NOT NULL,
    moderator_id INTEGER,           -- NULL when no moderator made the change
    reason TEXT NOT NULL DEFAULT '',
    match_id INTEGER,
    result TEXT,                    -- which of that battle's results the entry belongs to
    fields TEXT NOT NULL DEFAULT '{}',  -- {field: [before, after]}
    sheet TEXT,                     -- the whole sheet, on the entry that a history starts from
    old_owner_id INTEGER,           -- both NULL unless the character changed hands
    new_owner_id INTEGER,
    taker_id INTEGER,               -- the character who took spoils from this one
    forfeited TEXT NOT NULL DEFAULT '{}',   -- those of the spoils that no undo brings back
    undone INTEGER NOT NULL DEFAULT 0,
    turned TEXT NOT NULL DEFAULT '[]',  -- the last place given out at each undo and restore
    waiting INTEGER NOT NULL DEFAULT 0,
    unpaid TEXT NOT NULL DEFAULT '{}'   -- {entry id: {what: how much}}
);

-- Entries and imports keep their numbers, which buttons in Discord carry. An import's number is
-- a draft's, so the other acts are numbered from the last draft on.
CREATE TEMP TABLE taken AS SELECT max(
    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'drafts'), 0),
    coalesce((SELECT max(import_id) FROM old_history), 0)) AS drafts,
    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'old_history'), 0) AS entries;
CREATE INDEX old_history_by_match ON old_history (match_id, character_id);

INSERT INTO ki_history (id, character_id, act_id, place, kind, at, what, moderator_id, reason,
    match_id, result, fields, old_owner_id, new_owner_id, taker_id)
SELECT line.id, character_id,
    CASE WHEN import_id IS NOT NULL THEN import_id
        WHEN match_id IS NOT NULL THEN drafts + min(line.id) OVER (PARTITION BY match_id, what)
        WHEN what IN ('Wish', 'Trade')
            THEN drafts + min(line.id) OVER (PARTITION BY guild_id, what, at)
        ELSE drafts + line.id END,
    line.id,
    -- An undo used to be a second line with the opposite change, so both of them still count.
    CASE WHEN match_id IS NOT NULL THEN 'battle'
        WHEN undone OR what = 'Move removed' THEN 'fixed'
        WHEN fields = '{}' AND old_owner_id IS NULL THEN 'opening'
        WHEN what IN ('Import', 'Edit') THEN 'stated'
        WHEN what IN ('Grant', 'Master', 'Approved', 'Transfer', 'Undo') THEN 'given'
        ELSE 'play' END,
    at, what || CASE WHEN undone THEN ' (undone)' ELSE '' END, moderator_id, reason, match_id,
    CASE WHEN what = 'Battle' AND NOT EXISTS (SELECT 1 FROM old_history
        WHERE match_id = line.match_id AND what = 'Correction') THEN 'played' END,
    fields, old_owner_id,
    CASE WHEN old_owner_id IS NOT NULL THEN lead(old_owner_id, 1, owner_id)
        OVER (PARTITION BY character_id, old_owner_id IS NULL ORDER BY line.id) END,
    -- Who took the spoils was not stored. It is the fighter who gained items, or the most money.
    CASE WHEN what = 'Battle' THEN (SELECT character_id FROM old_history
        WHERE match_id = line.match_id AND what = 'Battle' AND id != line.id
        ORDER BY json_array_length(fields, '$.items[1]')
                > json_array_length(fields, '$.items[0]') DESC,
            json_extract(fields, '$.money[1]') - json_extract(fields, '$.money[0]') DESC
        LIMIT 1) END
FROM old_history AS line JOIN profiles ON profiles.id = character_id, taken;

DELETE FROM sqlite_sequence WHERE name = 'ki_history';
INSERT INTO sqlite_sequence SELECT 'ki_history', drafts + entries FROM taken;

-- A battle whose line was dropped for its age, or that changed nothing, can still be corrected.
INSERT INTO ki_history (character_id, act_id, place, kind, at, what, match_id, fields)
SELECT profiles.id, -matches.id,
    coalesce((SELECT min(id) - 1 FROM old_history
        WHERE character_id = profiles.id AND at > ended_at), entries + 1),
    'battle', coalesce(ended_at, 0), 'Battle', matches.id,
    (SELECT json_group_object(key, json_array(
            json_extract(kept.body, fullkey), json_extract(kept.body, '$.after.' || key)))
        FROM json_each(kept.body, '$.before')
        WHERE value IS NOT json_extract(kept.body, '$.after.' || key))
FROM ki_settlements AS kept JOIN matches ON matches.id = kept.match_id
JOIN seats ON seats.match_id = kept.match_id AND seats.seat = kept.seat
JOIN profiles ON profiles.id
    = CASE WHEN json_valid(player) THEN json_extract(player, '$.character') END, taken
WHERE json_valid(kept.body) AND NOT EXISTS (SELECT 1 FROM old_history
    WHERE match_id = kept.match_id AND character_id = profiles.id)
ORDER BY ended_at;

CREATE INDEX ki_history_of_character ON ki_history (character_id);

-- Every sheet is carried in exactly as it stands.
INSERT INTO ki_history (character_id, act_id, place, kind, at, what, sheet)
SELECT id, 0, entries + 1, 'carried',
    coalesce((SELECT max(at) FROM ki_history WHERE character_id = profiles.id), 0),
    'Carried over', CASE WHEN json_valid(body) THEN body END
FROM profiles, taken WHERE game = 'ki';

UPDATE ki_settlements SET body = json_remove(body, '$.after') WHERE json_valid(body);
DROP TABLE old_history;
DROP TABLE taken;

CREATE INDEX ki_history_by_act ON ki_history (act_id);
CREATE INDEX ki_history_by_match ON ki_history (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX ki_history_waiting ON ki_history (id) WHERE waiting;
CREATE INDEX ki_history_by_moderator ON ki_history (moderator_id) WHERE moderator_id IS NOT NULL;
CREATE INDEX ki_history_by_old_owner ON ki_history (old_owner_id) WHERE old_owner_id IS NOT NULL;
CREATE INDEX ki_history_by_new_owner ON ki_history (new_owner_id) WHERE new_owner_id IS NOT NULL;
CREATE INDEX ki_history_by_taker ON ki_history (taker_id) WHERE taker_id IS NOT NULL;
