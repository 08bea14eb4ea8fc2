"""Running any slash command by pressing: its button, a form for its options, and its handler."""
