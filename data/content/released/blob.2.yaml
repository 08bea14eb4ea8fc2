# Blob Fighter's numbers. As shipped, every one is the rulebook's.
# A match keeps the numbers that it started with.

hp: 15             # each fighter's HP at the start of a round
shield: 8          # each fighter's Shield at the start of a round; a Block spends 1
turns: 50          # the most turns in a round
rounds_to_win: 2
block_damage: 2    # what an attacker takes for striking a Block

# damage         HP that the opponent loses
# knockback      spaces that the opponent is thrown back
# shield_damage  extra Shield that the opponent loses by blocking the attack
attacks:
  light attack:  {damage: 1, knockback: 0}
  dash attack:   {damage: 2, knockback: 1}
  medium attack: {damage: 2, knockback: 1}
  grab attack:   {damage: 2, knockback: 2}
  heavy attack:  {damage: 4, knockback: 2, shield_damage: 1}
