"""Ki characters between battles."""
