"""/help, written from the games and the command tree."""
