"""Reading typed messages, in any game."""
