"""A server's own numbers, as differences from the shipped ones."""
