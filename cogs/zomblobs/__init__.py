"""Zomblobs on Discord."""
