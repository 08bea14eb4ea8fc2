"""Getting posts to Discord, whatever it does."""
