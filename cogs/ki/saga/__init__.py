"""A game master's side of Ki: NPCs, hosted battles, and acts in a battle."""
