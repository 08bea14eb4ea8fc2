"""/match story."""
