"""Where Ki characters meet the referee: entering battles, and coming out of them."""
