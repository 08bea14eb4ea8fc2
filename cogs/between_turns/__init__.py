"""Commands for the time between turns: agreed pauses and draws, and reminders."""
