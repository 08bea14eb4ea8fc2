"""Discord commands, components, messages and pictures."""
