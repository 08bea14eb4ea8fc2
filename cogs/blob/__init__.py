"""Blob Fighter on Discord."""
