"""Free-form: any game whose judge is its host."""
