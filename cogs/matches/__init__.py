"""Challenges and the /match commands, which serve every game."""
