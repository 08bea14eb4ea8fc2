"""The Ki battle board: the battle engine, and the sheets of those who fight on it."""
