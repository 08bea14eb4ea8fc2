"""Blob Fighter's computer players."""
