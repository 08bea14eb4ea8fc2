"""A search for builds and tricks that win too often."""
