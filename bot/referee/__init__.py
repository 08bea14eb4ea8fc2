"""What every game shares: seats, turns, clocks and the record."""
