"""Builds data/tables/blob.bin. It needs NumPy and a C compiler, and the bot never imports it."""
