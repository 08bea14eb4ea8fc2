"""/mod ki: sheets, moves and requests."""
