"""A match as one web page, to read and to share."""
