"""A Ki battle on Discord: entering it, posting in it, and its board."""
