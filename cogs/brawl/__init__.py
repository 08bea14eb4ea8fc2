"""Brawl on Discord: profiles, fights and odds."""
