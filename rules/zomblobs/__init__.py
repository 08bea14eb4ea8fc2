"""Zomblobs: a hex skirmish with opposed dice, Heat, auras and absorption."""
