"""Blob Fighter, solved: the table of chances, and reviews made from it."""
