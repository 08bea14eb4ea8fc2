"""Running cups: storage and Discord around the pure functions of `rules.cups`."""
