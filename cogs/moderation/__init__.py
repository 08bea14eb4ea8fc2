"""/mod: what moderators can do to matches, members and their server, in every game."""
