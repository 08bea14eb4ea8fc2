"""Moves that members type as messages, on a board or in DMs."""
