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
        A hit cancels what the other was about to do. Coach is starting a Medium Attack. Light
        Attack deals only {attacks[light attack][damage]}, but it comes first.
      ask: Press **Light Attack**.
      do: light attack
    opponent: medium attack
    shows: [Hit, Cancelled]

  - at: Round 1, turn 3
    step:
      title: Block beats attacks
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
        Now Coach hides behind a Block. A Grab goes straight through one, though it is so slow
        that most attacks would beat it.
      ask: Press **Grab Attack**.
      do: grab attack
    opponent: block
    shows: [Guarded, Hit]

  - at: Round 1, turn 5
    step:
      title: Make them miss
      say: >-
        Coach expects you to rush in, and swings another Heavy Attack. Whoever misses with one
        loses their next turn, so stop just short.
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
        Stepping into someone pushes them back. From the last space, any knockback throws them
        off the stage, whatever their HP.
      ask: Press **Dash Forward**.
      do: dash forward
    opponent: no action
    shows: [Moved]

last_step:
  title: Guess for yourself
  say: >-
    Coach gives nothing away now. Attacks beat Grab, Grab beats Block, and Block beats attacks.
    Land some knockback at the edge to win.
  ask: Press any action.

summary: >-
  That was one round, and a real match has several, with a clock. The rest is reading your
  opponent. `/blob rules` lists all ten actions.
