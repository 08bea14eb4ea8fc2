"""Hosted matches: a member names the sides and a time, and referees the match."""
