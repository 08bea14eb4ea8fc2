"""The scripts of guided matches."""
