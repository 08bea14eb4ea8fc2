"""Pure game engines: no Discord, no I/O, no clock and no global randomness."""

from rules import _old_names  # noqa: F401
