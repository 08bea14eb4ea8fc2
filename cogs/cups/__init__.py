"""The /cup commands and the buttons of a cup's card."""
