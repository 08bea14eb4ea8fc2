"""A server's first minute: the welcome, and the Set up panel."""
