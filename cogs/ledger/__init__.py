"""Ladders, and looking back at finished matches."""
