"""Life between turns: reminders, agreed pauses and draws, and abandoned matches."""
