"""/mod rules: each server's own numbers, for every game."""
