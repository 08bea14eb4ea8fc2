-- The member who plays a seat that is nobody's own, such as an NPC's. `user_id` stays the member
-- whose record the seat's result is.
ALTER TABLE seats ADD COLUMN controller_id INTEGER;

-- Everyone who has ever been the controller of a seat in a match, so that their writing is found.
CREATE TABLE controllers (
    user_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches,
    PRIMARY KEY (user_id, match_id)
) WITHOUT ROWID;
