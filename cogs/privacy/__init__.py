"""/privacy: a member's right to see and delete their data."""
