"""Free-form's own table: the set-ups that servers have saved."""
