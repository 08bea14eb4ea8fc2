"""Typed messages in any game: edits, read-backs, questions, Take back and the message menu."""
