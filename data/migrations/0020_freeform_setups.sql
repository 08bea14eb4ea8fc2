-- Free-form set-ups that members have saved for their server. `spelling` tells their names apart.
CREATE TABLE freeform_setups (
    guild_id INTEGER NOT NULL,
    spelling TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (guild_id, spelling)
);
CREATE INDEX freeform_setups_by_author ON freeform_setups (author_id);
