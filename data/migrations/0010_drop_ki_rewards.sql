-- Migration 7 copied these rows to ki_payouts. Any that is missing there is copied now.
INSERT INTO ki_payouts (guild_id, user_id, opponent_id, at)
SELECT guild_id, user_id, opponent_id, at FROM ki_rewards
EXCEPT SELECT guild_id, user_id, opponent_id, at FROM ki_payouts;
DROP TABLE ki_rewards;
