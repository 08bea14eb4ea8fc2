"""/host, the buttons on its card, and /referee."""
