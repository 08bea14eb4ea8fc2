"""Reading a post."""
