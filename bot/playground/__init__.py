"""What the playground adds to SimCord's page. It reaches into SimCord, whose version is pinned."""
