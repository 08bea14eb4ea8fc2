"""Ki's computer players."""
