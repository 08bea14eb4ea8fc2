"""Who is a moderator, and what they can do to a match."""
