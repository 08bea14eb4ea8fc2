"""A state machine that makes features meet, through the real bot. See docs/reliability.md."""
