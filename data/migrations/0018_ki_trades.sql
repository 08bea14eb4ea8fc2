-- A gift counts as a reward, for as long as its act in ki_history stands.
ALTER TABLE ki_payouts ADD COLUMN act_id INTEGER;

-- A deleted character's goods are now traced through their history (data/ki/deleting.py).
ALTER TABLE ki_history DROP COLUMN forfeited;

-- With these, neither the end of a battle nor a trade reads a character's whole history.
DROP INDEX ki_history_waiting;
CREATE INDEX ki_history_waiting ON ki_history (character_id, waiting) WHERE waiting = 1;
CREATE INDEX ki_history_trades ON ki_history (character_id, at) WHERE what = 'Trade';
