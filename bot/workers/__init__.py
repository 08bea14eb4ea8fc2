"""Keeping heavy work out of the way of moves."""
