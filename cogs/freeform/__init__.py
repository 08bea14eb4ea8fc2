"""Free-form on Discord."""
