# Blob Fighter's guided match. data/lessons/scripts.py explains the keys.

content: {rounds_to_win: 1}
opponent: {name: Coach}
opponent_strategy: easy
learner_strategy: hard

turns:
  - at: Round 1, turn 1
    step:
      title: Get in reach
      say: >-
        You are on the left. Each turn you both pick an action in secret, and win by taking the
        other's {hp} HP or knocking them off the stage. Attacks reach only the next space.
      ask: Press **Walk Forward**.
      do: walk forward
    opponent: no action
    shows: [Moved]

  - at: Round 1, turn 2
    step:
      title: The faster attack wins
      say: >-
        The [3] above is Walk Forward's priority: each turn, the lowest number goes first. Coach
        is starting a Medium Attack [6]. A Light Attack [4] deals only
        {attacks[light attack][damage]}, but it lands first, and that cancels Coach's attack.
      ask: Press **Light Attack**.
      do: light attack
    opponent: medium attack
    shows: [Hit, Cancelled]

  - at: Round 1, turn 3
    step:
      title: Block the blow
      say: >-
        Here comes a Heavy Attack, worth {attacks[heavy attack][damage]}. A Block stops it and
        deals {block_damage} to the attacker. Blocks spend Shield, and you have {shield} a round.
      ask: Press **Block**.
      do: block
    opponent: heavy attack
    shows: [Blocked]

  - at: Round 1, turn 4
    step:
      title: Grab beats Block
      say: >-
        Now Coach hides behind a Block. Grab is the one attack that goes through it.
      ask: Press **Grab Attack**.
      do: grab attack
    opponent: block
    shows: [Guarded, Hit]

  - at: Round 1, turn 5
    step:
      title: Make them miss
      say: >-
        Coach expects you to rush in, and swings another Heavy Attack. If it misses, Coach
        loses the next turn. One step leaves you just out of reach.
      ask: Press **Walk Forward**.
      do: walk forward
    opponent: heavy attack
    shows: [Missed]

  - at: Round 1, turn 6
    step:
      title: Punish the miss
      say: Coach can't act. A Dash Attack crosses one empty space and strikes in the same turn.
      ask: Press **Dash Attack**.
      do: dash attack
    shows: [Hit]

  - at: Round 1, turn 7
    step:
      title: Use the edge
      say: >-
        Stepping into someone who isn't blocking pushes them back. From the last space, any knockback throws them
        off the stage, whatever their HP.
      ask: Press **Dash Forward**.
      do: dash forward
    opponent: no action
    shows: [Moved]

last_step:
  title: Finish it
  say: >-
    From now on Coach blocks, while their Shield lasts. Block beats every attack but Grab. Grab [9]
    loses to Light, Medium and Dash Attack, which come first, but it beats Heavy Attack [10].
  ask: Choose for yourself, and knock Coach off the stage.
  do: grab attack
last_reply: block

summary: >-
  That was one round. A real match is won with two, and has a clock, and your opponent won't say
  what is coming. `/blob rules` lists all ten actions with their priorities.
