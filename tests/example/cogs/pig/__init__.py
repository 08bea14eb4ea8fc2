"""Pig on Discord."""
