"""Edits to typed messages, and the answers to questions about them."""
