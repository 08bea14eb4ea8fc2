-- Set on a turn that a rewind opened: the earlier turn whose position it began from.
ALTER TABLE snapshots ADD COLUMN rewound_to INTEGER;
