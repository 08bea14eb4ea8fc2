"""Text as people put it in spreadsheets and forms."""
