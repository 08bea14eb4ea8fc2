"""A battle: its rounds, clashes and struggles, and what is legal in it."""
