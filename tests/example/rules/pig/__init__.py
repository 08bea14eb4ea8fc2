"""Pig: roll for as long as you dare. John Scarne described it in 1945."""
