"""Importing and exporting spreadsheets."""
