-- Servers that Discord has marked as unavailable. Their clocks have stood still since then.
CREATE TABLE outages (guild_id INTEGER PRIMARY KEY, since REAL NOT NULL);
