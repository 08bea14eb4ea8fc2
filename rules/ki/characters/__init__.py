"""Characters between battles: sheets, downtime, the afterlife and rosters."""
