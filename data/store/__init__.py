"""A module for each group of tables."""
