"""Cups as pure functions: from entrants and results to the next pairings and the standings."""
