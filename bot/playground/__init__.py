"""The real bot on a simulated server, with a page of its own to play in."""
