"""A server's members: finding them, their names, and their rates."""
