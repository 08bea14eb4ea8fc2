"""What a move does besides damage, blocking and healing: one table, and the text that names it."""
