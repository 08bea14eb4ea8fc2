"""The Ki battle board on Discord."""
