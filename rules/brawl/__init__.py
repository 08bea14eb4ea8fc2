"""Brawl: video-game characters trade dice rolls until one reaches 300%."""
