"""Fighting Foes: a knockout of up to a thousand creatures, decided by the dice."""
