"""Pure game engines: no Discord, no I/O, no clock and no global randomness."""
