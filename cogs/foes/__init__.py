"""Fighting Foes on Discord."""
